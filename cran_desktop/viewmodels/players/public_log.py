"""The log as the players may read it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cran_desktop.rules.combat import public
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.combat.public import Audience, Disguise
from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.model.log import LogFilter, StoredLogLine
from cran_desktop.rules.model.sheet import PLAYERS_ROLES, Sheet
from cran_desktop.viewmodels.workspace import Workspace


class PublicLog:
    """Retells a campaign's lines without their secrets."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._audiences: dict[str, tuple[object, Audience]] = {}

    def retold(self, lines: Iterable[StoredLogLine], fight: str) -> Iterator[StoredLogLine]:
        """Those of the lines that the players may read. One outside any fight is told as if in `fight`."""
        audiences: dict[str, Audience] = {}
        for written in lines:
            its_fight = written.fight or fight
            if its_fight not in audiences:
                audiences[its_fight] = self.audience(its_fight)
            if told := _retold(written, audiences[its_fight]):
                yield told

    def audience(self, fight_id: str) -> Audience:
        """What the players may know of a fight, or with "" of none.

        It takes the fight's whole log, so it is worked out again only when someone comes, goes or hides.
        """
        workspace = self._workspace
        party = {one.id for one in workspace.headings(Sheet, *PLAYERS_ROLES)}
        scene = workspace.scene(fight_id) if fight_id and workspace.find(Fight, fight_id) else None
        combatants = scene.fight.combatants if scene else ()
        cast = {(one.id, scene.sheets[one.id].name, one.is_secret) for one in combatants if scene}
        basis, audience = self._audiences.get(fight_id, (None, None))
        if audience is None or basis != (cast, party):
            disguise = Disguise()
            if fight_id:
                disguise = public.disguise(scene, workspace.lines(LogFilter(fight=fight_id)), party)
            audience = Audience(workspace.campaign, party, disguise)
        elif audience.campaign is not workspace.campaign:
            audience = replace(audience, campaign=workspace.campaign)
        self._audiences[fight_id] = ((cast, party), audience)
        return audience


@cached_by_identity
def _retold(written: StoredLogLine, audience: Audience) -> StoredLogLine | None:
    if public.is_preparation(written, audience.party):
        return None
    line = public.public_line(written.line, audience)
    # What is kept for corrections has foes' numbers and secret names.
    return replace(written, line=line, impact=None, revision=None) if line else None

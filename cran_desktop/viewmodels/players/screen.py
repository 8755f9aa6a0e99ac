"""All that the players' window shows. What is not in a `PlayersState` cannot reach their screen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from cran_desktop.rules.combat import public
from cran_desktop.rules.combat.fight import Fight, Scene
from cran_desktop.rules.combat.public import Audience, Disguise
from cran_desktop.rules.interface.health import DamageTotal
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.log import LogFilter, RenderedLine, StoredLogLine
from cran_desktop.rules.model.redaction import UNKNOWN_CONDITION
from cran_desktop.rules.model.secrets import secrets_of
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.workspace import Workspace

LINES_SHOWN = 24
LINES_READ = 80  # More than are shown, since some turn out to be about the hidden.


@dataclass(frozen=True)
class PublicTurn:
    """A place in the turn order."""

    name: str
    word: str
    of_party: bool
    acting: bool
    down: bool


@dataclass(frozen=True)
class PublicMember:
    """A member of the party. `notes` are their alerts and conditions; the figure of their wounds is drawn by `id`."""

    id: str
    name: str
    health: str
    share_left: float
    totals: tuple[DamageTotal, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class PlayersState:
    """All that the window shows at one time."""

    title: str = ""
    subtitle: str = ""
    turns: tuple[PublicTurn, ...] = ()
    party: tuple[PublicMember, ...] = ()
    log: tuple[
        tuple[int, RenderedLine], ...
    ] = ()  # Each with its round, or 0 outside the fight that is shown.


class PlayersView:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._disguises: dict[str, tuple[object, Disguise]] = {}

    def showing(self) -> PlayersState:
        """The running fight, but never its name, which is the GM's own and may give away what is in it."""
        workspace = self.workspace
        campaign = workspace.campaign
        running = workspace.headings(Fight, "running")
        party = workspace.sheets("party")
        ids = {one.id for one in party}
        lines = workspace.lines(LogFilter(evening=campaign.info.evening, public=True), LINES_READ)
        if not running:
            return PlayersState(
                campaign.info.name,
                f"Evening {campaign.info.evening}",
                party=tuple(self._member(Fighter(one)) for one in party),
                log=self._log(lines, "", ids),
            )
        scene = public.without_the_hidden(workspace.scene(running[-1].id))
        turns = self._turns(scene, ids)
        acting = next((turn.name for turn in turns if turn.acting), "")
        return PlayersState(
            f"{acting}'s turn" if acting else "The fight is at a standstill",
            f"Round {scene.fight.round}" if acting else "",
            turns,
            tuple(self._member(scene.fighter(one.id)) for one in party if one.id in scene.sheets),
            self._log(_lines_of(scene, lines), scene.fight.id, ids),
        )

    def _member(self, fighter: Fighter[Any]) -> PublicMember:
        campaign = self.workspace.campaign
        system = self.workspace.system
        secrets = secrets_of(campaign)
        sheet = fighter.sheet
        situations = tuple(one for one in fighter.stance.situations if one not in secrets.ids)
        vitals = system.vitals(campaign, fighter.with_stance(situations=situations))
        alerts = (one.capitalize() for one in vitals.alerts)
        conditions = (
            UNKNOWN_CONDITION if secrets.hides(one.named()) else one.name for one in sheet.conditions
        )
        totals = tuple(system.damage_totals(campaign, sheet))
        return PublicMember(
            sheet.id, sheet.name, vitals.health, vitals.share_left, totals, (*alerts, *conditions)
        )

    def _turns(self, scene: Scene, party: set[str]) -> tuple[PublicTurn, ...]:
        fight = scene.fight
        names = self._disguise(scene.fight.id, party).names
        vitals = {one.id: scene.vitals(one.id) for one in fight.combatants}
        return tuple(
            PublicTurn(
                names.get(who, scene.sheets[who].name),
                one.word,
                who in party,
                who == fight.acting,
                one.state != "active",
            )
            for who, one in vitals.items()
        )

    def lines(self, selection: LogFilter) -> list[StoredLogLine]:
        """A part of the log, as their window tells it."""
        workspace = self.workspace
        party = {one.id for one in workspace.headings(Sheet, "party")}
        running = next((one.id for one in workspace.headings(Fight, "running")), "")
        return list(self._told(workspace.lines(replace(selection, public=True)), running, party))

    def _log(
        self, lines: list[StoredLogLine], fight: str, party: set[str]
    ) -> tuple[tuple[int, RenderedLine], ...]:
        latest = list(islice(self._told(lines[::-1], fight, party), LINES_SHOWN))
        return tuple((one.round if fight else 0, one.line) for one in reversed(latest))

    def _told(self, lines: list[StoredLogLine], fight: str, party: set[str]) -> Iterator[StoredLogLine]:
        masks = {key: self._disguise(key, party) for key in {one.fight or fight for one in lines}}
        campaign = self.workspace.campaign
        for written in lines:
            if public.is_preparation(written, party):
                continue
            if line := public.public_line(
                written.line, Audience(campaign, party, masks[written.fight or fight])
            ):
                yield replace(written, line=line)

    def _disguise(self, fight_id: str, party: set[str]) -> Disguise:
        """It takes the fight's whole log, so it is worked out again only when someone comes, goes or hides."""
        workspace = self.workspace
        if not fight_id:
            return Disguise()
        scene = workspace.scene(fight_id) if workspace.find(Fight, fight_id) else None
        cast = scene and {
            (one.id, scene.sheets[one.id].name, one.is_secret) for one in scene.fight.combatants
        }
        if fight_id not in self._disguises or self._disguises[fight_id][0] != (cast, party):
            log = workspace.lines(LogFilter(fight=fight_id))
            self._disguises[fight_id] = ((cast, party), public.disguise(scene, log, party))
        return self._disguises[fight_id][1]


def _lines_of(scene: Scene, evening: list[StoredLogLine]) -> list[StoredLogLine]:
    """The fight's, with what was rolled at the table since it began and what its turn order is about to say."""
    fight = scene.fight.id
    start = next((at for at, one in enumerate(evening) if one.fight == fight), 0)
    ahead = (
        StoredLogLine(line=one.line.rendered(), evening=0, fight=fight, round=one.round) for one in scene.log
    )
    return [*(one for one in evening[start:] if one.fight in ("", fight)), *ahead]

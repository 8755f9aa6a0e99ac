"""The players' window without its widgets. No word that is not in a `PlayersState` can reach their screen."""

from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from string import digits
from typing import Any

from cran_desktop.rules.combat import mobs, public
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.combat.public import Audience
from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import LogFilter, RenderedLine, StoredLogLine
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.redaction import UNKNOWN_CONDITION
from cran_desktop.rules.model.secrets import secrets_of
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.ground.building import players_state, portraits_in
from cran_desktop.viewmodels.ground.state import Face
from cran_desktop.viewmodels.players.ground import PublicGround, public_ground
from cran_desktop.viewmodels.players.handout import PublicHandout, public_handout
from cran_desktop.viewmodels.players.presenter import Presenter, running_fight
from cran_desktop.viewmodels.players.public_log import PublicLog
from cran_desktop.viewmodels.shared.health import hurt_words
from cran_desktop.viewmodels.workspace import Workspace

LINES_SHOWN = 24
LINES_READ = 80  # More than are shown, since some turn out to be about the hidden.
PublicLines = tuple[
    tuple[int, RenderedLine], ...
]  # Each with its round, or 0 outside the fight that is shown.


@dataclass(frozen=True)
class PublicTurn:
    """A place in the turn order: one combatant, a mob of like foes, or all who are out of the fight."""

    name: str
    word: str
    of_party: bool
    acting: bool
    down: bool
    face: Face | None = None  # That of their token, on the ground.
    portrait: str = ""  # In base 64.


@dataclass(frozen=True)
class PublicMember:
    """A member of the party. `notes` are their worst wounds, alerts and conditions."""

    id: str
    name: str
    health: str
    share_left: float
    notes: tuple[str, ...]
    face: Face | None = None
    acting: bool = False


@dataclass(frozen=True)
class Likeness:
    """What a system draws a party member's figure or portrait from. None of it is shown as words."""

    campaign: Campaign
    sheet: Sheet
    portrait: Portrait | None

    @property
    def picture(self) -> bytes | None:
        return b64decode(self.portrait.image) if self.portrait else None


@dataclass(frozen=True)
class PlayersState:
    """All that the window says at one time."""

    title: str = ""
    subtitle: str = ""
    turns: tuple[PublicTurn, ...] = ()
    party: tuple[PublicMember, ...] = ()
    log: PublicLines = ()
    ground: PublicGround | None = None
    handout: PublicHandout | None = None


class PlayersView:
    """What the players may see of a campaign: the running fight, or else the party and the evening.

    With a `presenter` it follows the GM's choices, such as a ground to explore while no fight runs, or a handout.
    """

    def __init__(self, workspace: Workspace, presenter: Presenter | None = None) -> None:
        self.workspace = workspace
        self._presenter = presenter
        self._log = PublicLog(workspace)

    def showing(self) -> PlayersState:
        """The window's state. It never has a fight's name, which is the GM's own and may give away what is in it."""
        workspace = self.workspace
        if self._presenter and (handout := self._presenter.handout):
            return PlayersState(handout=public_handout(workspace, handout, self._presenter.handout_part))
        info = workspace.campaign.info
        party = workspace.sheets("party")
        lines = workspace.lines(LogFilter(evening=info.evening, public=True), LINES_READ)
        shown = self._presenter.shown_fight if self._presenter else running_fight(workspace)
        evening = PlayersState(info.name, f"Evening {info.evening}")
        if not shown:
            members = tuple(self._member(Fighter(one)) for one in party if one.id not in info.benched)
            return replace(evening, party=members, log=self._latest(lines, ""))

        scene = public.without_the_hidden(workspace.scene(shown))
        audience = self._log.audience(shown)
        ground = None
        faces = {}
        if scene.on_ground:
            drawn = players_state(scene, audience.disguise, portraits_in(workspace, scene))
            ground = public_ground(scene, drawn, self._presenter)
            faces = {token.id: _without_marks(token.face) for token in drawn.tokens}
        members = tuple(
            replace(self._member(scene.fighter(one.id)), face=faces.get(one.id))
            for one in party
            if one.id in scene.sheets
        )
        if scene.fight.status != "running":
            return replace(evening, party=members, log=self._latest(lines, ""), ground=ground)

        turns = _turns(scene, audience, faces, portraits_in(workspace, scene))
        acting = scene.fight.acting and _name_of(scene, audience, scene.fight.acting)
        return PlayersState(
            title=f"{acting}'s turn" if acting else "The fight is at a standstill",
            subtitle=f"Round {scene.fight.round}" if acting else "",
            turns=turns,
            party=tuple(replace(one, acting=one.id == scene.fight.acting) for one in members),
            log=self._latest(_lines_of(scene, lines), shown),
            ground=ground,
        )

    def likeness(self, member: PublicMember) -> Likeness:
        workspace = self.workspace
        sheet = workspace.get(Sheet, member.id)
        return Likeness(workspace.campaign, sheet, workspace.find(Portrait, sheet.portrait))

    def lines(self, selection: LogFilter) -> list[StoredLogLine]:
        """A part of the log, as their window tells it."""
        lines = self.workspace.lines(replace(selection, public=True))
        return list(self._log.retold(lines, running_fight(self.workspace)))

    def _member(self, fighter: Fighter[Any]) -> PublicMember:
        return _member(self.workspace.system, self.workspace.campaign, fighter)

    def _latest(self, lines: list[StoredLogLine], fight: str) -> PublicLines:
        latest = list(islice(self._log.retold(reversed(lines), fight), LINES_SHOWN))
        return tuple((one.round if fight else 0, one.line) for one in reversed(latest))


def _turns(
    scene: Scene, audience: Audience, faces: Mapping[str, Face], portraits: Mapping[str, str]
) -> tuple[PublicTurn, ...]:
    """A row for each combatant or mob, and one for all who are out of the fight."""
    order = mobs.folded_order(scene, audience.disguise.names)
    turns = []
    for first, *others in order.places:
        turn = PublicTurn(
            name=_name_of(scene, audience, first),
            word=scene.word(first),
            of_party=first in audience.party,
            acting=scene.fight.acting in (first, *others),
            down=first not in scene.standing,
            face=faces.get(first),
            portrait=portraits.get(scene.sheets[first].portrait, ""),
        )
        turns.append(_as_mob(turn, [scene.word(who) for who in (first, *others)]) if others else turn)
    if order.gone:
        words = mobs.counted_words([scene.word(who) for who in order.gone])
        turns.append(PublicTurn(f"{len(order.gone)} out", words, of_party=False, acting=False, down=True))
    return tuple(turns)


def _name_of(scene: Scene, audience: Audience, who: str) -> str:
    return audience.disguise.names.get(who, scene.sheets[who].name)


def _as_mob(first: PublicTurn, words: list[str]) -> PublicTurn:
    """The row of a mob, from that of its first member and the word for each."""
    name = mobs.name_and_number(first.name)[0]
    hurt = sum(word not in ("unhurt", "intact") for word in words)
    return replace(
        first,
        name=f"{name} × {len(words)}",
        word=words[0] if len(set(words)) == 1 else f"{hurt} hurt",
        face=first.face and first.face._replace(initials=first.face.initials.rstrip(digits) or name[0]),
    )


def _without_marks(face: Face) -> Face:
    """A token's face as it stands beside a name."""
    return Face(face.initials, face.side, portrait=face.portrait, state=face.state, is_object=face.is_object)


@cached_by_identity
def _member(system: RuleSystem[Any], campaign: Campaign, fighter: Fighter[Any]) -> PublicMember:
    secrets = secrets_of(campaign)
    sheet = fighter.sheet
    situations = tuple(one for one in fighter.stance.situations if one not in secrets.ids)
    vitals = system.vitals(campaign, fighter.with_stance(situations=situations))
    notes = hurt_words(system.damage_totals(campaign, sheet), numbers=False)
    notes += [one.capitalize() for one in vitals.alerts]
    notes += [UNKNOWN_CONDITION if secrets.hides(one.named()) else one.name for one in sheet.conditions]
    return PublicMember(sheet.id, sheet.name, vitals.health, vitals.share_left, tuple(dict.fromkeys(notes)))


def _lines_of(scene: Scene, evening: list[StoredLogLine]) -> list[StoredLogLine]:
    """A fight's lines, with what was rolled at the table since it began and what its turn order is about to say."""
    fight = scene.fight.id
    start = next((at for at, one in enumerate(evening) if one.fight == fight), 0)
    ahead = [
        StoredLogLine(line=one.line.rendered(), evening=0, fight=fight, round=one.round) for one in scene.log
    ]
    return [*(one for one in evening[start:] if one.fight in ("", fight)), *ahead]

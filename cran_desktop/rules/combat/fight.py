"""A fight as it is stored, and a scene: that fight together with its sheets and the lines just written."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.engine import GivenAnswer
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.geometry import Circle, Point
from cran_desktop.rules.ground.maps import OPEN_GROUND, GroundMap, check_point
from cran_desktop.rules.ground.state import Ground
from cran_desktop.rules.ground.terrain import Terrain, terrain_of
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.health import Vitals
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Command, Fighter, Harm, Stance
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import ResistanceRoll
from cran_desktop.rules.model.fields import Checked, FieldSpec
from cran_desktop.rules.model.items import Looted
from cran_desktop.rules.model.log import LogLine
from cran_desktop.rules.model.records import Record
from cran_desktop.rules.model.sheet import Sheet

PARTY = "Party"
FOES = "Foes"
MAX_ROUND = 999
Absence = Literal["", "fled", "yielded", "awaited", "benched"]
# How tactics play someone. With none they do their best.
Manner = Literal["", "goes for the nearest", "goes for the weakest", "holds its ground", "keeps away"]
MoraleCause = Literal["hurt", "losses", "asked"]
_OpeningDistance = Annotated[float | None, FieldSpec("Opening distance", low=0, high=10**9, unit="m")]
_AT_EASE = Stance()  # Not a factory, which storing a fight would call for each combatant.
# The same object each time, so that what the rules have worked out about it is found again.
_fighter: Callable[[Sheet, Stance], Fighter[Any]] = cached_by_identity(Fighter)


@dataclass(frozen=True, kw_only=True)
class Position(Checked):
    """Where someone stands, and which way they face."""

    at: Point
    facing: Annotated[float, FieldSpec("Facing", low=0, high=360, unit="°")] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_point(self.at)


@dataclass(frozen=True, kw_only=True)
class Combatant(Checked):
    """A place in a fight. Its id is that of its sheet: a party member's own, or a foe's copy.

    They are `hidden` by the GM's word, and `unseen` while under the fog. `first_position` and `first_aboard` are
    for a rematch.
    Reinforcements are `out` as "awaited" until the round in which they arrive.
    """

    id: str
    side: Annotated[str, FieldSpec("Side", required=True)]
    turn: Literal["to come", "begun", "taken"] = "to come"
    stance: Stance = _AT_EASE
    last_command: Command | None = None
    hidden: bool = False
    auto_roll: bool = False
    auto_defend: bool = False
    position: Position | None = None
    first_position: Position | None = None
    unseen: bool = False
    out: Literal["", "fled", "yielded", "awaited"] = ""
    arrives: Annotated[int, FieldSpec("The round of arrival", low=0, high=MAX_ROUND)] = 0
    checks_morale: bool = False
    morale_due: tuple[MoraleCause, ...] = ()
    morale_rolled: tuple[MoraleCause, ...] = ()
    manner: Manner = ""
    # Of a mount or a vehicle: whom it carries, the driver first, and the first round in which it may move again.
    aboard: tuple[str, ...] = ()
    first_aboard: tuple[str, ...] = ()
    moves_from: Annotated[int, FieldSpec("The round of the next move", low=0, high=10**9)] = 0
    # The metres of its last move, while it is under way.
    pace: Annotated[float, FieldSpec("Pace", low=0, high=10**9, unit="m")] = 0

    def knows_as_enemy(self, other: "Combatant") -> bool:
        """Whether another is of a different side, and known to them. Whoever is under the fog knows of nobody."""
        return other.side != self.side and not self.unseen and (self.hidden or not other.is_secret)

    @property
    def is_secret(self) -> bool:
        """Whether the players are not to know that they are there."""
        return self.hidden or self.unseen or self.out == "awaited"

    @property
    def is_automatic(self) -> bool:
        """Whether the app both rolls and defends for them, and so can play their turns."""
        return self.auto_roll and self.auto_defend


@dataclass(frozen=True, kw_only=True)
class Pending(Checked):
    """A half-finished action, which is run again from its start.

    `who` carries out a `command`, suffers a `harm`, makes a `roll`, rolls for `morale`, or is at the `opening` of their
    turn. A harm or a roll may be that of some `others` too.
    Once an action that `plays_on` has ended, the automatic foes who come next take their turns.
    """

    who: str
    command: Command | None = None
    harm: Harm | None = None
    roll: ResistanceRoll | None = None
    others: tuple[str, ...] = ()
    opening: bool = False
    morale: MoraleCause | None = None
    plays_on: bool = False
    given: tuple[GivenAnswer, ...] = ()

    @property
    def everyone(self) -> tuple[str, ...]:
        return (self.who, *self.others)

    @property
    def is_ruling(self) -> bool:
        """Whether the GM has called for it, outside anyone's turn."""
        return bool(self.harm or self.roll)


@dataclass(frozen=True, kw_only=True)
class Distance(Checked):
    """How far apart two combatants were last said to be."""

    between: tuple[str, str]
    metres: float


@dataclass(frozen=True, kw_only=True)
class Fight(Record):
    """A fight as it is stored, without its sheets.

    `combatants` are in turn order. The `opening_distance` holds for any two enemies with none of their own.
    """

    shelf = "fight"

    notes: Annotated[str, FieldSpec("Notes", long=True)] = ""
    status: Literal["prepared", "running", "paused", "over"] = "prepared"
    round: int = 0
    acting: str = ""
    combatants: tuple[Combatant, ...] = ()
    distances: tuple[Distance, ...] = ()
    opening_distance: _OpeningDistance = None
    pending: Pending | None = None
    looted: tuple[Looted, ...] = ()
    ground: Ground = field(default_factory=Ground)

    def __post_init__(self) -> None:
        super().__post_init__()
        aboard = [who for one in self.combatants for who in one.aboard]
        if aboard:
            on_foot = {one.id for one in self.combatants if not one.aboard}
            if len(set(aboard)) < len(aboard) or not on_foot.issuperset(aboard):
                raise Refusal("Whoever is aboard must be in the fight, on one carrier, and carry nobody.")

    @property
    def group(self) -> str:
        return self.status

    def distance(self, one: str, other: str) -> float | None:
        """The metres between two combatants, or None if nobody has said."""
        for known in self.distances:
            if set(known.between) == {one, other}:
                return known.metres
        sides = {combatant.side for combatant in self.combatants if combatant.id in (one, other)}
        return self.opening_distance if len(sides) > 1 else None


@dataclass(frozen=True)
class SceneLine:
    """A line with its round. It is secret if someone hidden was in it."""

    line: LogLine
    round: int
    secret: bool


@cached_by_identity
def _vitals(system: RuleSystem[Any], campaign: Campaign, fighter: Fighter[Any]) -> Vitals:
    """A fighter's vitals, cached.

    A step changes one or two combatants, so the others' are not worked out again.
    """
    return system.vitals(campaign, fighter)


@cached_by_identity
def _is_up(system: RuleSystem[Any], campaign: Campaign, sheet: Sheet, stance: Stance) -> bool:
    return _vitals(system, campaign, _fighter(sheet, stance)).state == "active"


@lru_cache(maxsize=256)
def _radius(campaign: Campaign, size: float) -> float:
    return campaign.exact("width", size=size) / 2


@dataclass(frozen=True, eq=False)
class Scene:
    """All that the rules need to play a fight: its system and campaign, the fight, and its sheets by id.

    `log` has only the lines written since the scene was loaded. A scene never changes: each step gives a new one.
    """

    system: RuleSystem[Any]
    campaign: Campaign
    fight: Fight
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    log: tuple[SceneLine, ...] = ()
    map: GroundMap = OPEN_GROUND

    def __getstate__(self) -> dict[str, object]:
        """What goes to a worker process: the fields, without the caches, some of which cannot be pickled."""
        return {one.name: getattr(self, one.name) for one in fields(self)}

    def combatant(self, combatant_id: str) -> Combatant:
        """The combatant of that id. Raises Refusal if they are not in the fight."""
        for combatant in self.fight.combatants:
            if combatant.id == combatant_id:
                return combatant
        raise Refusal("That combatant is not in this fight.")

    def fighter(self, combatant_id: str) -> Fighter[Any]:
        stance = self.combatant(combatant_id).stance
        return _fighter(self.sheets[combatant_id], stance)

    def vitals(self, combatant_id: str) -> Vitals:
        return _vitals(self.system, self.campaign, self.fighter(combatant_id))

    def can_act(self, combatant_id: str) -> bool:
        """Whether they are up and in the fight, and not an object."""
        if self.sheets[combatant_id].is_object or self.absence(combatant_id):
            return False
        return self.vitals(combatant_id).state == "active"

    def absence(self, combatant_id: str) -> Absence:
        """Why someone takes no part in the fight, whatever their health. Empty if nothing keeps them out."""
        absences: dict[str, Absence] = self._absences
        return absences.get(combatant_id, "")

    @cached_property
    def _absences(self) -> dict[str, Absence]:
        benched = self.campaign.info.benched if self.fight.status != "over" else ()
        absent = (one for one in self.fight.combatants if one.out or one.id in benched)
        return {one.id: "benched" if one.id in benched else one.out for one in absent}

    def is_present(self, combatant_id: str) -> bool:
        """Whether someone is there to be seen and harmed, as the fallen and the yielded still are."""
        return combatant_id in self.sheets and self.absence(combatant_id) in ("", "yielded")

    def word(self, combatant_id: str) -> str:
        """How someone is doing, in a word and with no numbers: "hurt", "dead", "fled"."""
        vitals = self.vitals(combatant_id)
        absence = self.absence(combatant_id)
        return absence if absence and vitals.state == "active" else vitals.word

    def sides_standing(self) -> set[str]:
        """The sides on which someone can still act."""
        up = (one for one in self.fight.combatants if one.id in self.standing)
        return {one.side for one in up if not self.sheets[one.id].is_object}

    def enemies_of(self, combatant_id: str) -> list[str]:
        """Those of other sides who are up, and of whom someone knows."""
        own = self.combatant(combatant_id)
        return [
            one.id for one in self.fight.combatants if one.id in self.standing and own.knows_as_enemy(one)
        ]

    @cached_property
    def standing(self) -> frozenset[str]:
        """The ids of those who are up and in the fight: people who are conscious, and objects that are whole."""
        return frozenset(
            one.id
            for one in self.fight.combatants
            if one.id not in self._absences
            and _is_up(self.system, self.campaign, self.sheets[one.id], one.stance)
        )

    @property
    def on_ground(self) -> bool:
        """Whether its combatants have positions that count."""
        return self.fight.ground.on and self.campaign.info.uses_ground

    @cached_property
    def terrain(self) -> Terrain:
        ground = self.fight.ground
        return terrain_of(self.campaign, self.map, ground.open_doors, ground.own_zones)

    def position(self, combatant_id: str) -> Position:
        """Where someone stands, in a scene that is on the ground."""
        position = self.combatant(combatant_id).position
        assert position
        return position

    def radius(self, combatant_id: str) -> float:
        """Half the width of the circle that someone takes up, which for those aboard a carrier is its own."""
        return self.own_radius(self.carrier_of(combatant_id) or combatant_id)

    def own_radius(self, combatant_id: str) -> float:
        """Half the width of someone who is on foot."""
        return _radius(self.campaign, self.sheets[combatant_id].size)

    def carrier_of(self, combatant_id: str) -> str:
        """The id of the mount or the vehicle that someone is aboard, if any."""
        carriers: dict[str, str] = self._carriers
        return carriers.get(combatant_id, "")

    @cached_property
    def _carriers(self) -> dict[str, str]:
        return {who: one.id for one in self.fight.combatants for who in one.aboard}

    @cached_property
    def circles(self) -> dict[str, Circle]:
        """The room that each takes up, by id."""
        combatants = self.fight.combatants
        return {one.id: Circle(one.position.at, self.radius(one.id)) for one in combatants if one.position}

    def with_ground(self, **changes: Any) -> "Scene":
        """The scene with those fields of the fight's ground changed."""
        return self.with_fight(ground=self.fight.ground.but_checked(**changes))

    def with_fight(self, **changes: Any) -> "Scene":
        """The scene with those fields of the fight changed."""
        return self._with(self.fight.but_checked(**changes), self.sheets)

    def _with(self, fight: Fight, sheets: Mapping[str, Sheet]) -> "Scene":
        return Scene(self.system, self.campaign, fight, sheets, self.log, self.map)

    def with_combatant(self, combatant_id: str, **changes: Any) -> "Scene":
        """The scene with those fields of one combatant changed."""
        return self.with_combatants((combatant_id,), **changes)

    def with_combatants(self, ids: Collection[str], **changes: Any) -> "Scene":
        """The scene with those fields of several combatants changed."""
        combatants = (c.but_checked(**changes) if c.id in ids else c for c in self.fight.combatants)
        return self.with_fight(combatants=tuple(combatants))

    def with_sheet(self, sheet: Sheet) -> "Scene":
        if self.sheets.get(sheet.id) is sheet:
            return self
        return self._with(self.fight, {**self.sheets, sheet.id: sheet})

    def with_fighter(self, fighter: Fighter[Any]) -> "Scene":
        scene = self.with_sheet(fighter.sheet)
        who = fighter.sheet.id
        if any(one.id == who and one.stance == fighter.stance for one in self.fight.combatants):
            return scene
        return scene.with_combatant(who, stance=fighter.stance)

    def with_distance(self, one: str, other: str, metres: float) -> "Scene":
        others = (known for known in self.fight.distances if set(known.between) != {one, other})
        return self.with_fight(distances=(*others, Distance(between=(one, other), metres=metres)))

    def saying(self, *lines: LogLine) -> "Scene":
        """The scene with more lines in its log."""
        if not lines:
            return self
        hidden = {combatant.id for combatant in self.fight.combatants if combatant.is_secret}
        log = list(self.log)
        for line in lines:
            secret = any(who in hidden for who, _ in line.about)
            log.append(SceneLine(self._timed(line), self.fight.round, secret))
        return replace(self, log=tuple(log))

    def _timed(self, line: LogLine) -> LogLine:
        """The line, with how many turns its victim has had."""
        if line.impact is None:
            return line
        turns = self.fight.round
        if self.combatant(line.impact.who).turn == "to come":
            turns -= 1
        return replace(line, impact=replace(line.impact, turns=turns))

    def after(self, outcome: Outcome[Any]) -> "Scene":
        """The scene with an action's changes made and its lines logged."""
        scene = self
        for fighter in outcome.fighters:
            scene = scene.with_fighter(fighter)
        return scene.saying(*outcome.lines)

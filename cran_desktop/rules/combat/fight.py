"""A fight as it is stored, and a scene: that fight together with its sheets and the lines just written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.engine import GivenAnswer
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.health import Vitals
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Command, Fighter, Harm, Stance
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import Checked, FieldSpec
from cran_desktop.rules.model.log import LogLine
from cran_desktop.rules.model.records import Record
from cran_desktop.rules.model.sheet import Sheet

PARTY = "Party"
FOES = "Foes"
_OpeningDistance = Annotated[float | None, FieldSpec("Opening distance", low=0, high=10**9, unit="m")]
# The same object each time, so that what the rules have worked out about it is found again.
_fighter: Callable[[Sheet, Stance], Fighter[Any]] = cached_by_identity(Fighter)


@dataclass(frozen=True, kw_only=True)
class Combatant(Checked):
    """A place in a fight. Its id is that of its sheet: a party member's own, or a foe's copy."""

    id: str
    side: Annotated[str, FieldSpec("Side", required=True)]
    turn: Literal["to come", "begun", "taken"] = "to come"
    stance: Stance = field(default_factory=Stance)
    last_command: Command | None = None
    hidden: bool = False
    auto_roll: bool = False
    auto_defend: bool = False


@dataclass(frozen=True, kw_only=True)
class Pending(Checked):
    """A half-finished action, which is run again from its start.

    `who` carries out a `command`, suffers a `harm`, or is at the `opening` of their turn.
    """

    who: str
    command: Command | None = None
    harm: Harm | None = None
    opening: bool = False
    given: tuple[GivenAnswer, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Distance(Checked):
    """How far apart two combatants were last said to be."""

    between: tuple[str, str]
    metres: float


@dataclass(frozen=True, kw_only=True)
class Looted(Checked):
    """A foe's thing that was handed out: the `id` that it got, and the name of its `taker`."""

    id: str
    taker: str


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
        """Whether they are conscious, and not an object."""
        return not self.sheets[combatant_id].is_object and self.vitals(combatant_id).state == "active"

    def sides_standing(self) -> set[str]:
        """The sides on which someone can still act."""
        return {combatant.side for combatant in self.fight.combatants if self.can_act(combatant.id)}

    def with_fight(self, **changes: Any) -> "Scene":
        """The scene with those fields of the fight changed."""
        return replace(self, fight=replace(self.fight, **changes))

    def with_combatant(self, combatant_id: str, **changes: Any) -> "Scene":
        """The scene with those fields of one combatant changed."""
        combatants = (replace(c, **changes) if c.id == combatant_id else c for c in self.fight.combatants)
        return self.with_fight(combatants=tuple(combatants))

    def with_sheet(self, sheet: Sheet) -> "Scene":
        return replace(self, sheets={**self.sheets, sheet.id: sheet})

    def with_fighter(self, fighter: Fighter[Any]) -> "Scene":
        return self.with_sheet(fighter.sheet).with_combatant(fighter.sheet.id, stance=fighter.stance)

    def with_distance(self, one: str, other: str, metres: float) -> "Scene":
        others = (known for known in self.fight.distances if set(known.between) != {one, other})
        return self.with_fight(distances=(*others, Distance(between=(one, other), metres=metres)))

    def saying(self, *lines: LogLine) -> "Scene":
        """The scene with more lines in its log."""
        if not lines:
            return self
        hidden = {combatant.id for combatant in self.fight.combatants if combatant.hidden}
        log = list(self.log)
        for line in lines:
            secret = any(who in hidden for who, _ in line.about)
            log.append(SceneLine(line, self.fight.round, secret))
        return replace(self, log=tuple(log))

    def after(self, outcome: Outcome[Any]) -> "Scene":
        """The scene with an action's changes made and its lines logged."""
        scene = self
        for fighter in outcome.fighters:
            scene = scene.with_fighter(fighter)
        return scene.saying(*outcome.lines)

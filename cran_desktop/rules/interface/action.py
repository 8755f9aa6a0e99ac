"""What an action is given, and what comes out of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal

from cran_desktop.rules.core.engine import Action, Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import metres, plain, signed
from cran_desktop.rules.core.messages import Message, Named, message
from cran_desktop.rules.ground.engagement import DISTANCE, UNPLACED, Engagement
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.ground.geometry import Circle
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.area import Area
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import is_flying
from cran_desktop.rules.model.log import LogLine
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import S, Sheet

Mark = Literal["stunned", "crippled", "shattered", "wounded", "dropped", "affected"]
NO_VERDICT = "none"


@dataclass(frozen=True)
class Target(Generic[S]):
    """Someone at whom an action is aimed, and how they stand to the actor."""

    fighter: Fighter[S]
    engagement: Engagement = UNPLACED
    circle: Circle | None = None  # Where they stand, for an area on the ground.


@dataclass(frozen=True)
class Context(Generic[S]):
    """All that an action may know: the campaign, who acts, what they set out to do, and at whom."""

    campaign: Campaign
    actor: Fighter[S]
    command: Command
    targets: tuple[Target[S], ...] = ()
    on_ground: bool = False
    walked: float = 0  # The length of the command's path, in metres.
    # For an area on the ground: where it is aimed, and all whom it could catch wherever it lands, in turn order.
    footprint: Footprint | None = None
    around: tuple[Target[S], ...] = ()
    actor_in: tuple[str, ...] = ()  # The situations that zones put the actor in.

    @property
    def first_target(self) -> Fighter[S] | None:
        return self.targets[0].fighter if self.targets else None

    def only_target(self) -> Target[S]:
        """The target of an attack on one other combatant. Raises Refusal unless there is exactly that."""
        attacker = self.actor.sheet
        if not self.targets or self.targets[0].fighter.sheet.id == attacker.id:
            raise Refusal(f"{attacker.name} needs someone else to attack: choose a target.")
        if len(self.targets) > 1:
            raise Refusal(f"{attacker.name} can attack only one target at a time.")
        return self.targets[0]

    def metres_to(self, target: Target[S]) -> float | None:
        """The distance to a target. One that the command gives has the last word."""
        if self.command.distance is not None:
            return self.command.distance
        return 0 if DISTANCE in self.command.unticked else target.engagement.metres

    def metres_to_area(self, area: Area) -> float | None:
        """The range of an area. A cone or a line has none, and with no positions a circle is on its first victim."""
        if not area.is_circle:
            return 0
        if self.footprint:
            return self.metres_to(Target(self.actor, Engagement(self.footprint.metres)))
        return self.metres_to(self.targets[0]) if self.targets else self.command.distance

    def caught_by(self, footprint: Footprint) -> tuple[Target[S], ...]:
        """Those whom the area catches if it lies there, in turn order."""
        return tuple(one for one in self.around if one.circle and footprint.catches(one.circle))

    def offered(self, terms: tuple[Option, ...]) -> tuple[Option, ...]:
        """The ground's terms that the GM can untick. With no positions the distance is typed, and so is not one."""
        return terms if self.on_ground else tuple(one for one in terms if one.key != DISTANCE)

    def narrowed_to(self, target: Target[S]) -> "Context[S]":
        """The same action with one of its targets alone."""
        return replace(self, targets=(target,), around=(target,) if self.around else ())


@dataclass(frozen=True)
class Result:
    """What an action came to for one target, or for the actor if it had none. `verdict` is a key such as "hit"."""

    who: str = ""
    verdict: str = NO_VERDICT
    damage: int = 0
    marks: frozenset[Mark] = frozenset()
    degrees: int = 0
    margin: int = 0  # How far a task's roll was from its target, either way.


_NO_RESULT = Result()


@dataclass(frozen=True)
class Blast:
    """Where an area took effect, and the weapon or spell that was its `cause`."""

    footprint: Footprint
    cause: Named


def blast_of(footprint: Footprint | None, cause: Entry) -> Blast | None:
    """An area's Blast. With no positions it has none."""
    return Blast(footprint, cause.named()) if footprint else None


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """How an action ended. `fighters` are those whom it may have changed, as they are now."""

    fighters: tuple[Fighter[S], ...]
    lines: tuple[LogLine, ...] = ()
    results: tuple[Result, ...] = ()
    tells_move: bool = False  # Whether its lines already say how far the actor moved.
    blast: Blast | None = None

    @property
    def result(self) -> Result:
        """The first of the results, which for most actions is the only one."""
        return self.results[0] if self.results else _NO_RESULT


# Makes the same action afresh each time, since a generator cannot be copied.
Start = Callable[[], Action[Outcome[Any]]]


def with_weapon(wielder: Sheet, weapon: Entry, is_natural: bool) -> Message:
    """What an attack is made with: "the sword", or "its claws"."""
    if not is_natural:
        phrase = message("means.weapon", "the {weapon:lower}")
    elif wielder.is_players:
        phrase = message("means.their_own", "their {weapon:lower}")
    else:
        phrase = message("means.its_own", "its {weapon:lower}")
    return phrase.filled(weapon=weapon.named("weapon"))


def misses(attacker: Sheet, defender: Sheet, means: Message, is_shot: bool) -> Message:
    """The sentence for an attack that misses."""
    if is_shot:
        sentence = message("attack.shot_misses", "{attacker} shoots at {defender}, but misses.")
    else:
        sentence = message("attack.miss", "{attacker} misses {defender} with {means}.", means=means)
    return sentence.filled(attacker=attacker.person, defender=defender.person)


def takes_aim(shooter: Sheet, bonus: int) -> Message:
    """The sentence for a turn spent aiming."""
    return message(
        "turn.aim",
        "{who} takes aim: {bonus:signed} on the next shot.",
        public="{who} takes aim.",
        who=shooter.person,
        bonus=shooter.amount(bonus),
    )


def moves(sheet: Sheet, walked: float, running: bool = False) -> Message:
    """The sentence for someone's move on the ground."""
    length = sheet.amount(max(0.1, round(walked, 1)))
    if is_flying(sheet):
        return message(
            "move.flies", "{who} flies {metres} m.", public="{who} flies.", who=sheet.person, metres=length
        )
    if running:
        return message(
            "move.runs", "{who} runs {metres} m.", public="{who} runs.", who=sheet.person, metres=length
        )
    return message(
        "move.walks", "{who} moves {metres} m.", public="{who} moves.", who=sheet.person, metres=length
    )


def distance_term(engagement: Engagement, modifier: int) -> Option:
    """The distance of a shot on the ground, as a term that can be unticked."""
    return Option(DISTANCE, f"Range {metres(engagement.metres or 0)}", signed(modifier) if modifier else "")


def checked_range(weapon: Entry, max_range: float, distance: float | None) -> float:
    """The distance of a shot. Raises Refusal if it has none, or one beyond the weapon's range."""
    if distance is None:
        raise Refusal("A shot needs a distance in metres.")
    if distance > max_range:
        raise Refusal(f"The {weapon.name.lower()} reaches {plain(max_range)} m, not {plain(distance)} m.")
    return distance

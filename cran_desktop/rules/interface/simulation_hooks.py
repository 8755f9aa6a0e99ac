"""What the simulator and its what-ifs need to be told by a rule system."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import S

SHOT_METRES = 10
ALL_IN_REACH = (
    f"Whatever the opening distance, everyone is within reach and shots are from {SHOT_METRES}\u00a0m."
)
_TACTICS = {
    "plain": "Everyone attacks the first enemy still standing.",
    "smart": "Everyone attacks the enemy who can be brought down soonest.",
}


@dataclass(frozen=True)
class AttackOption(Generic[S]):
    """A way to hurt an enemy, which takes `turns`. `actor` is as they will be when its last turn comes.

    `first_step` is what to do now, where that is not the command itself.
    """

    actor: Fighter[S]
    command: Command
    turns: int = 1
    first_step: Command | None = None

    def at(self, target: str) -> "AttackOption[S]":
        """The same option, aimed at the combatant of that id."""
        return replace(self, command=replace(self.command, target=target))


@dataclass(frozen=True)
class Variable(Generic[S]):
    """Something about a sheet that a what-if can vary.

    `values` maps each value to its label, and `apply` gives a sheet with one of them.
    """

    label: str
    current: int | str
    values: Mapping[Any, str]
    apply: Callable[[S, Any], S]

    @staticmethod
    def around(
        label: str, current: int, apply: Callable[[S, int], S], limits: range, step: int = 1
    ) -> "Variable[S]":
        """A number that is tried at three steps either side of what it is, within its limits."""
        values = {value: plain(value) for value in near(current, step) if value in limits}
        return Variable(label, current, values, apply)


@dataclass(frozen=True)
class Contender(Generic[S]):
    """A standard fighter who stands for one weapon or style. The sheet has that entry's id and name."""

    sheet: S
    detail: str


@dataclass(frozen=True)
class Matchup(Generic[S]):
    """A comparison of `entries`, such as weapons, where `method` says what their contenders have in common.

    `contender` makes the fighter for one of them when its turn comes, since there may be thousands. `usual` is the
    id of the entry to measure the others against, if the campaign has it.
    """

    title: str
    method: str
    entries: Sequence[Entry]
    contender: Callable[[Any], Contender[S]]
    usual: str


def _usual_attack(campaign: Campaign, actor: Fighter[S]) -> list[AttackOption[S]]:
    return [AttackOption(actor, Command())]


@dataclass(frozen=True, kw_only=True)
class SimulationHooks(Generic[S]):
    """The functions and texts that a rule system gives the simulator and its what-ifs.

    The defaults suit a system in which everyone has one attack, which an empty Command makes.
    """

    # What plain tactics do. It is always allowed, at any enemy.
    plain_command: Callable[[Campaign, Fighter[S]], Command] = lambda campaign, actor: Command()
    # What smart tactics choose from.
    attack_options: Callable[[Campaign, Fighter[S]], list[AttackOption[S]]] = _usual_attack
    # The same attack in each manoeuvre that suits it.
    variants: Callable[[Campaign, AttackOption[S]], list[AttackOption[S]]] = lambda campaign, option: []
    # The sheet with only those wounds that bear on what its owner does.
    outline: Callable[[Campaign, S], S] = lambda campaign, sheet: sheet
    # The way back from an outline: the first sheet, with the wounds of the second.
    with_wounds_of: Callable[[S, S], S] = lambda sheet, other: sheet
    # The sheet without what bears on no choice, such as whether 19 arrows are left or 20.
    simplified: Callable[[S], S] = lambda sheet: sheet
    lasting_injuries: Callable[[S], int] | None = None  # None where the rules maim nobody.

    # In the system's own words: what each kind of tactics does, and what the simulation leaves out.
    tactics_descriptions: Mapping[str, str] = field(default_factory=_TACTICS.copy, hash=False)
    not_simulated: str = f"Movement and terrain, surprise, fleeing and surrender. {ALL_IN_REACH}"

    variables: Callable[[Campaign, S], list[Variable[S]]] | None = None  # None where no sheet can be varied.
    matchups: Callable[[Campaign], list[Matchup[S]]] = lambda campaign: []
    fight_rules: tuple[str, ...] = ()  # The keys of the settings that can change a simulated fight.


def near(value: int, step: int) -> range:
    """The value, and three steps either side of it."""
    return range(value - 3 * step, value + 3 * step + 1, step)


def shot_distance(max_range: float) -> float:
    """How far a simulated shot is, in metres."""
    return min(SHOT_METRES, max_range)

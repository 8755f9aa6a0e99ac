"""What the simulator and its what-ifs need to be told by a rule system."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Effect
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import S

SHOT_METRES = 10  # How far a shot is where nobody has a position.


@dataclass(frozen=True)
class ActionOption(Generic[S]):
    """A command that tactics could give, which takes `turns`. `actor` is as they will be when its last turn comes.

    `first_step` is what to do now, where that is not the command itself. A routine is `followed_by` more attacks in
    the same turn. `on_hit` is what a hit does besides its damage.
    """

    actor: Fighter[S]
    command: Command
    turns: int = 1
    first_step: Command | None = None
    followed_by: tuple[Command, ...] = ()
    on_hit: tuple[Effect, ...] = ()

    def in_manoeuvre(self, manoeuvre: str) -> "ActionOption[S]":
        """The same attack or routine in another manoeuvre."""
        following = tuple(one.but(manoeuvre=manoeuvre) for one in self.followed_by)
        return replace(self, command=self.command.but(manoeuvre=manoeuvre), followed_by=following)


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


def _usual_attack(campaign: Campaign, actor: Fighter[S]) -> ActionOption[S]:
    return ActionOption(actor, Command())


@dataclass(frozen=True, kw_only=True)
class SimulationHooks(Generic[S]):
    """The functions and texts that a rule system gives the simulator and its what-ifs.

    The defaults suit a system in which everyone has one attack, which an empty Command makes. No command has a target
    or a distance.
    """

    # What plain tactics do. It is always allowed, at any enemy whom it gets to.
    usual_action: Callable[[Campaign, Fighter[S]], ActionOption[S]] = _usual_attack
    # What smart tactics choose from, besides things that are used. In mid-routine, the attacks that are left.
    actions: Callable[[Campaign, Fighter[S]], list[ActionOption[S]]] = lambda campaign, actor: [
        _usual_attack(campaign, actor)
    ]
    # The same attack in each manoeuvre that suits it.
    variants: Callable[[Campaign, ActionOption[S]], list[ActionOption[S]]] = lambda campaign, option: []
    # The manoeuvre in which to wait for the enemy, if there is a better one than Wait.
    idle_manoeuvre: Callable[[Campaign, Fighter[S]], str] = lambda campaign, actor: ""
    # The sheet with only those wounds that bear on what its owner does.
    outline: Callable[[Campaign, S], S] = lambda campaign, sheet: sheet
    # The way back from an outline: the first sheet, with the wounds of the second.
    with_wounds_of: Callable[[S, S], S] = lambda sheet, other: sheet
    # The sheet without what bears on no choice, such as whether 19 arrows are left or 20.
    simplified: Callable[[Campaign, S], S] = lambda campaign, sheet: sheet
    landing_stats: tuple[
        str, ...
    ] = ()  # Those that bear on whether an attack lands, and not on what it then does.
    lasting_injuries: Callable[[S], int] | None = None  # None where the rules maim nobody.

    # The names of someone's abilities and spells whose rules are only in their descriptions.
    only_described: Callable[[Campaign, S], list[str]] = lambda campaign, sheet: []

    variables: Callable[[Campaign, S], list[Variable[S]]] | None = None  # None where no sheet can be varied.
    matchups: Callable[[Campaign], list[Matchup[S]]] = lambda campaign: []
    fight_rules: tuple[str, ...] = ()  # The keys of the settings that can change a simulated fight.


def near(value: int, step: int) -> range:
    """The value, and three steps either side of it."""
    return range(value - 3 * step, value + 3 * step + 1, step)

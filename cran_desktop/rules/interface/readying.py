"""What a Ready manoeuvre is in any system: a list of things to do, of which the command names one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Generic

from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.messages import Message
from cran_desktop.rules.interface.turn import Fighter, Picker, Plan
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import S


@dataclass(frozen=True)
class Readying(Generic[S]):
    """One use of a Ready: its label, what the log says of it, and the fighter afterwards."""

    label: str
    sentence: Message
    after: Fighter[S]


def ending_situations(
    fighter: Fighter[S], situations: Iterable[Entry], sentence: Message
) -> Iterator[tuple[str, Readying[S]]]:
    """A Ready, with its key, that ends each of the situations. The sentence is filled with `who` and `situation`."""
    held = fighter.stance.situations
    for situation in situations:
        freed = fighter.with_stance(situations=tuple(one for one in held if one != situation.id))
        told = sentence.filled(who=fighter.sheet.person, situation=situation.named("hindered"))
        yield f"end {situation.id}", Readying(f"End {situation.name}", told, freed)


def with_ready_picker(plan: Plan, choices: Mapping[str, Readying[S]]) -> Plan:
    """The plan with a picker for the choices. Unless its command names one of them, it takes the first."""
    picker = Picker("ready", "Ready", tuple(Option(key, one.label) for key, one in choices.items()))
    chosen = plan.command.ready if plan.command.ready in choices else next(iter(choices))
    return replace(plan, command=replace(plan.command, ready=chosen), pickers=(*plan.pickers, picker))

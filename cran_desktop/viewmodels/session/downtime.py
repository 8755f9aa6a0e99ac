"""The steps in which time goes by: days of rest or travel, and shorter times."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.conditions import pass_time
from cran_desktop.rules.model.effects import MINUTES, time_span
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.companions import companions_of, with_their_companions
from cran_desktop.viewmodels.session.evening import store_outcomes
from cran_desktop.viewmodels.workspace import Workspace

# The keys of their tabs on the Session screen.
REST = "rest"
TIME = "time"


def pass_days(
    workspace: Workspace,
    days: int,
    under_care: Mapping[str, bool],
    besides: Callable[[Any], Sequence[Outcome[Any]]] = lambda sheet: (),
) -> None:
    """Lets days pass for the party and their companions, as one step.

    Those who rest heal, and `under_care` has an answer for each of them, by id. Companions do as their owner does.
    `besides` gives what else the days do to a member once they have healed, in its order.
    """
    outcomes = [_passes(days, "days")]
    for member in workspace.sheets("party"):
        for sheet in [*companions_of(workspace, member), member]:
            if member.id in under_care:
                outcomes.append(workspace.system.rest(workspace.campaign, sheet, days, under_care[member.id]))
            else:
                outcomes.append(_later(sheet, days * MINUTES["days"]))
        outcomes += besides(outcomes[-1].fighters[0].sheet)
    name = message("undo.session.time", "passing {time}", time=time_span(days, "days"))
    store_outcomes(workspace, name, ScreenLink("session", REST), outcomes)


def let_pass(workspace: Workspace, amount: int, unit: str) -> None:
    """Lets time pass without rest: it heals nothing, but the party's conditions run out."""
    party = with_their_companions(workspace, workspace.sheets("party"))
    outcomes = [_passes(amount, unit), *(_later(sheet, amount * MINUTES[unit]) for sheet in party)]
    name = message("undo.session.time", "passing {time}", time=time_span(amount, unit))
    store_outcomes(workspace, name, ScreenLink("session", TIME), outcomes)


def _passes(amount: int, unit: str) -> Outcome[Any]:
    passes = message("time.passes", "{time} passes.") if amount == 1 else message("time.pass", "{time} pass.")
    return Outcome((), (say(passes.filled(time=time_span(amount, unit))),))


def _later(sheet: Sheet, minutes: int) -> Outcome[Any]:
    later, lines = pass_time(sheet, minutes)
    return Outcome((Fighter(later),), lines)

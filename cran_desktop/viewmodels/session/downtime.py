"""The steps in which time goes by: rest, and time without it."""

from collections.abc import Mapping

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.conditions import pass_time
from cran_desktop.rules.model.effects import MINUTES, time_span
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.session.evening import store_outcomes
from cran_desktop.viewmodels.workspace import Workspace

# The keys of their tabs on the Session screen.
REST = "rest"
TIME = "time"


def rest(workspace: Workspace, days: int, under_care: Mapping[str, bool]) -> None:
    """Lets characters rest. `under_care` has an answer for each who does, by id."""
    resting = workspace.find_all(Sheet, under_care)
    outcomes = [workspace.system.rest(workspace.campaign, one, days, under_care[one.id]) for one in resting]
    name = message("undo.session.rest", "resting {days:day|days}", days=days)
    store_outcomes(workspace, name, ScreenLink("session", REST), outcomes)


def let_pass(workspace: Workspace, amount: int, unit: str) -> None:
    """Lets time pass without rest: it heals nothing, but the party's conditions run out."""
    span = time_span(amount, unit)
    passes = message("time.passes", "{time} passes.") if amount == 1 else message("time.pass", "{time} pass.")
    outcomes = [Outcome[Sheet]((), (say(passes.filled(time=span)),))]
    for sheet in workspace.sheets("party"):
        later, lines = pass_time(sheet, amount * MINUTES[unit])
        outcomes.append(Outcome((Fighter(later),), lines))
    name = message("undo.session.time", "passing {time}", time=span)
    store_outcomes(workspace, name, ScreenLink("session", TIME), outcomes)

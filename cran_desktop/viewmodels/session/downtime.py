"""Rest, and time that passes."""

from collections.abc import Mapping

from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.conditions import pass_time
from cran_desktop.rules.model.effects import MINUTES, time_span
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.session.evening import record
from cran_desktop.viewmodels.workspace import Workspace

REST = "rest"
TIME = "time"


def rest(workspace: Workspace, days: int, under_care: Mapping[str, bool]) -> None:
    """`under_care` has an answer for each who rests, by id."""
    resting = workspace.find_all(Sheet, under_care)
    outcomes = [workspace.system.rest(workspace.campaign, one, days, under_care[one.id]) for one in resting]
    record(workspace, f"resting {counted(days, 'day')}", REST, outcomes)


def let_pass(workspace: Workspace, amount: int, unit: str) -> None:
    """Time without rest: it heals nothing, but the party's conditions run out."""
    span = time_span(amount, unit)
    passes = message("time.passes", "{time} passes.") if amount == 1 else message("time.pass", "{time} pass.")
    later = [pass_time(sheet, amount * MINUTES[unit]) for sheet in workspace.sheets("party")]
    outcome = Outcome(
        tuple(Fighter(sheet) for sheet, _ in later),
        (
            say(passes.filled(time=span)),
            *(line for _, lines in later for line in lines),
        ),
    )
    record(workspace, f"passing {span}", TIME, [outcome])

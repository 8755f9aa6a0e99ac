"""Ending someone's flight against their will."""

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.model.conditions import is_flying
from cran_desktop.rules.model.sheet import S


def grounded(sheet: S) -> S:
    """The sheet without the conditions that keep it in the air."""
    return sheet.but(conditions=tuple(one for one in sheet.conditions if not one.flying))


def bring_down(report: Report[S]) -> None:
    """Grounds the report's subject, if they are in flight, and says so."""
    sheet = report.subject.sheet
    if is_flying(sheet):
        report.subject = report.subject.with_sheet(conditions=grounded(sheet).conditions)
        report.sentences.append(message("flight.grounded", "{who} is grounded.", who=sheet.person))

"""The d100 system's widgets, as the shared screens ask for them. Each loads when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cran_desktop.views.interface.system import SystemViews

if TYPE_CHECKING:
    from cran_desktop.viewmodels.preferences import Preferences
    from cran_desktop.viewmodels.workspace import Workspace
    from cran_desktop.views.interface.body import BodyView
    from cran_desktop.views.interface.session import SessionParts
    from cran_desktop.views.interface.sheet import SheetView
    from cran_desktop.views.kit import Choices
    from cran_desktop.views.shared.entry_editors.list_editors import ListEditors


def _sheet(workspace: Workspace, preferences: Preferences) -> SheetView:
    from cran_desktop.views.d100.sheet.view import D100SheetView

    return D100SheetView(workspace, preferences)


def _body() -> BodyView:
    from cran_desktop.views.d100.body import D100BodyView

    return D100BodyView()


def _session() -> SessionParts:
    from cran_desktop.views.d100.session.tools import SESSION_PARTS

    return SESSION_PARTS


def _list_editors(workspace: Workspace, choices: Choices) -> ListEditors:
    from cran_desktop.views.d100.list_editors import D100ListEditors

    return D100ListEditors(workspace, choices)


D100_VIEWS = SystemViews(
    sheet=_sheet, body=_body, session=_session, turn_height=430, list_editors=_list_editors
)

"""CRAN's widgets, as the shared screens ask for them. Each loads when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cran_desktop.viewmodels.fight.keys import OTHER_LOCATION
from cran_desktop.views.interface.system import SystemViews

if TYPE_CHECKING:
    from cran_desktop.exchange.interface.document import BodyDiagram
    from cran_desktop.viewmodels.preferences import Preferences
    from cran_desktop.viewmodels.workspace import Workspace
    from cran_desktop.views.interface.body import BodyView, PublicBodyView
    from cran_desktop.views.interface.session import SessionParts
    from cran_desktop.views.interface.sheet import SheetView
    from cran_desktop.views.interface.spells import SpellMenu
    from cran_desktop.views.kit import Choices
    from cran_desktop.views.shared.entry_editors.list_editors import ListEditors
    from cran_desktop.views.shared.paper.ink import Strip

# With Shift. Each pair of neighbouring keys is right, then left, as the figure shows them.
LOCATION_KEYS = {
    "body": "b", "head": "h", "right eye": "e", "left eye": "r", "right arm": "a", "left arm": "s",
    "right hand": "n", "left hand": "m", "right leg": "k", "left leg": "l", "right foot": "f", "left foot": "g",
    "right foreleg": "a", "left foreleg": "s", "right hind leg": "k", "left hind leg": "l",
    "right leg 1": "a", "left leg 1": "s", "right leg 2": "n", "left leg 2": "m",
    "right leg 3": "k", "left leg 3": "l", "right leg 4": "f", "left leg 4": "g",
    "right wing": "q", "left wing": "w", "tail": "t", OTHER_LOCATION: "x",
}  # fmt: skip


def _sheet(workspace: Workspace, preferences: Preferences) -> SheetView:
    from cran_desktop.views.cran.sheet.view import CranSheetView

    return CranSheetView(workspace, preferences)


def _body() -> BodyView:
    from cran_desktop.views.cran.body import CranBodyView

    return CranBodyView()


def _session() -> SessionParts:
    from cran_desktop.views.cran.session.tools import SESSION_PARTS

    return SESSION_PARTS


def _list_editors(workspace: Workspace, choices: Choices) -> ListEditors:
    from cran_desktop.views.cran.list_editors import CranListEditors

    return CranListEditors(workspace, choices)


def _public_body() -> PublicBodyView:
    from cran_desktop.views.cran.body import PublicFigure

    return PublicFigure()


def _add_spell_actions(spells: SpellMenu) -> None:
    from cran_desktop.views.cran.improvising import add_spell_actions

    add_spell_actions(spells)


def _paper_figure(figure: BodyDiagram, width: float) -> list[Strip]:
    from cran_desktop.views.cran.paper_figure import figure_strips

    return figure_strips(figure, width)


CRAN_VIEWS = SystemViews(
    sheet=_sheet,
    body=_body,
    public_body=_public_body,
    session=_session,
    location_keys=LOCATION_KEYS,
    add_spell_actions=_add_spell_actions,
    list_editors=_list_editors,
    paper_figure=_paper_figure,
)

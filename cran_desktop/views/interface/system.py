"""All that the shared screens take from a rule system's widgets."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cran_desktop.views.interface.body import BodyView, PublicBodyView, PublicPortrait
from cran_desktop.views.interface.session import SessionParts

if TYPE_CHECKING:  # A fight does not wait for the parts of sheets, forms and printing to load.
    from cran_desktop.exchange.interface.document import BodyDiagram
    from cran_desktop.viewmodels.preferences import Preferences
    from cran_desktop.viewmodels.workspace import Workspace
    from cran_desktop.views.interface.sheet import SheetView
    from cran_desktop.views.interface.spells import SpellMenu
    from cran_desktop.views.kit import Choices
    from cran_desktop.views.shared.entry_editors.list_editors import ListEditors
    from cran_desktop.views.shared.paper.ink import Strip


@dataclass(frozen=True, kw_only=True)
class SystemViews:
    """A rule system's widgets, as factories. Only the sheet is required.

    Each system has one in `views/<system>/system.py`, listed in `views/systems.py`. Its factories import their
    widgets when they are called, so that a screen loads only what it shows.
    """

    sheet: Callable[[Workspace, Preferences], SheetView]
    body: Callable[[], BodyView] = BodyView
    public_body: Callable[[], PublicBodyView] = PublicPortrait
    session: Callable[[], SessionParts] = SessionParts
    # In pixels: what a usual turn needs on the Fight screen, with its choices and odds.
    turn_height: int = 630
    # The letter that, with Shift, aims at each location.
    location_keys: Mapping[str, str] = field(default_factory=dict)
    add_spell_actions: Callable[[SpellMenu], None] | None = None
    # For entries that hold lists of the system's own records. With none, they get the shared editors.
    list_editors: Callable[[Workspace, Choices], ListEditors] | None = None
    # Draws a diagram on paper, at a width. With none, its locations are printed as a list.
    paper_figure: Callable[[BodyDiagram, float], list[Strip]] | None = None

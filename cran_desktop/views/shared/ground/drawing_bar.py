"""The tool bar for drawing on a canvas."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget
from shiboken6 import isValid

from cran_desktop.viewmodels.ground.drawing.model import TOOLS, WALL_KINDS, Drawing, DrawingState
from cran_desktop.viewmodels.ground.drawing.presets import PRESETS
from cran_desktop.viewmodels.ground.tool import Tool
from cran_desktop.views.kit import (
    STRETCH,
    ElidedLabel,
    Pane,
    Popover,
    add_action,
    allow,
    attempt,
    button,
    column,
    fill_combo,
    menu_button,
    row,
    set_role,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.ground.canvas import GroundCanvas
from cran_desktop.views.shared.ground.forms import SURFACES, ZoneForm, choice
from cran_desktop.views.shared.ground.tool_icons import SIDE, tool_icon

_SHAPES = [("rectangle", "Box"), ("circle", "Circle")]


class DrawingBar(QWidget, Pane[DrawingState]):
    """The drawing tools, the options of the one in hand, and a hint. Its height never changes under a drag.

    It is hidden, and leaves the canvas alone, until `start`. Call `refresh` after each `drawing.show`.
    """

    def __init__(self, canvas: GroundCanvas, drawing: Drawing) -> None:
        super().__init__()
        self._canvas = canvas
        self._drawing = drawing
        self._is_drawing = False
        self._form: ZoneForm | None = None
        self._tools = {key: self._tool_button(key) for key in TOOLS}
        self._preset = choice("Kind of zone", partial(self._do, drawing.choose_preset))
        self._shape = choice("Shape that a drag makes", partial(self._do, drawing.choose_shape))
        self._kind = choice("Kind of wall", partial(self._do, drawing.set_wall_kind))
        self._edit = button("Edit…", self._edit_zone, name="Edit the zone", tip="Its name, look and rules.")
        self._delete = button("Delete", partial(self._do, drawing.delete))
        self._surface = menu_button("Surface", self._fill_surfaces, tip="What the bare ground looks like.")
        self._surfaces = QActionGroup(self)
        self._hint = ElidedLabel()
        set_role(self._hint, "small")
        options = (self._preset, self._shape, self._kind, self._edit, self._delete)
        controls = row(row(*self._tools.values(), spacing=2), *options, STRETCH, self._surface, spacing=5)
        self.setLayout(column(controls, self._hint, spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        canvas.used.connect(self.refresh)
        canvas.interrupted.connect(self.refresh)
        self.hide()

    def start(self) -> None:
        """Shows the bar, and gives the canvas its tool."""
        self._is_drawing = True
        self.refresh()  # First, or the window would widen for all the tools' options at once.
        self.show()

    def stop(self) -> None:
        """Keeps whatever is half drawn, hides the bar, and leaves the canvas with no tool."""
        if self._is_drawing:
            attempt(self._canvas, self._drawing.finish)
            self._is_drawing = False
            self.hide()
            self._canvas.set_tool(Tool())

    def refresh(self) -> None:
        if self._is_drawing:
            self._canvas.set_tool(self._drawing.tool)
            self._canvas.tool_changed()
            self.show_state(self._drawing.state())

    def changeEvent(self, event: QEvent) -> None:
        """Draws the icons again in a new theme."""
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.refresh()

    def redraw(self, state: DrawingState) -> None:
        size = scaled(SIDE)
        for key, one in self._tools.items():
            one.setChecked(key == state.tool)
            one.setIcon(tool_icon(key, size, self.devicePixelRatioF()))
            one.setIconSize(QSize(size, size))
            one.setFixedSize(size + 13, self._delete.sizeHint().height())
        fill_combo(self._preset, [(key, one.name) for key, one in PRESETS.items()], state.preset)
        fill_combo(self._shape, _SHAPES, state.shape)
        several = [("", "Several kinds")] if state.wall_kind == "" else []
        fill_combo(self._kind, [*several, *((key, TOOLS[key].name) for key in WALL_KINDS)], state.wall_kind)
        self._preset.setVisible(state.tool == "zone")
        self._shape.setVisible(state.tool == "zone")
        self._kind.setVisible(state.wall_kind is not None)
        self._edit.setVisible(state.zone is not None)
        self._delete.setVisible(state.tool == "select")
        allow(self._delete, "" if state.can_delete else "Select something first.")
        self._surface.setVisible(not state.has_picture)
        self._hint.setText(state.hint)
        if self._form and isValid(self._form):
            self._form.show_state(state)

    def _tool_button(self, key: str) -> QPushButton:
        name, tip = TOOLS[key]
        made = button(
            "", partial(self._do, self._drawing.choose, key), small=True, name=name, tip=f"{name}\n{tip}"
        )
        made.setCheckable(True)
        return made

    def _do(self, verb: Callable[..., None], *arguments: Any) -> None:
        """Runs a verb, and hands the keys back to the canvas."""
        attempt(self, lambda: verb(*arguments))
        self.forget_state()
        self.refresh()
        self._canvas.setFocus()

    def _fill_surfaces(self, menu: QMenu) -> None:
        now = self._drawing.state().surface
        for surface, name in SURFACES:
            action = add_action(menu, name, partial(self._do, self._drawing.set_surface, surface))
            action.setCheckable(True)
            action.setActionGroup(self._surfaces)
            action.setChecked(surface == now)

    def _edit_zone(self) -> None:
        self._form = ZoneForm(self._drawing)
        popover = Popover(self._edit, "Zone")
        popover.body.addWidget(self._form)
        self._form.show_state(self._drawing.state())
        popover.open()

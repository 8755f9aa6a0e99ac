"""The tool bar for drawing on a canvas."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QActionGroup, QIcon, QResizeEvent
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

_GAP = 2
_PADDING = 20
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
        self._options = (self._preset, self._shape, self._kind, self._edit, self._delete)
        tools = row(*self._tools.values(), STRETCH, spacing=_GAP)
        beneath = row(*self._options, (self._hint, 1), self._surface, spacing=5)
        self.setLayout(column(tools, beneath, spacing=4))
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
        self.ensurePolished()  # Or the first heights would be those of buttons with no style.
        for key, one in self._tools.items():
            one.setChecked(key == state.tool)
            one.setFixedHeight(self._delete.sizeHint().height())
        self._name_tools()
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
        self._hint.setFixedHeight(max(one.sizeHint().height() for one in (*self._options, self._surface)))
        if self._form and isValid(self._form):
            self._form.show_state(state)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_tools()

    def _name_tools(self) -> None:
        """Gives the tools their names and icons or, as room runs out, only names and then only icons."""
        size = scaled(SIDE)
        words = {
            key: one.fontMetrics().horizontalAdvance(TOOLS[key].name) for key, one in self._tools.items()
        }
        spare = (self.width() - sum(words.values())) / len(words) - _GAP - scaled(_PADDING)
        has_names = spare >= 0
        has_icons = not has_names or spare >= size
        for key, one in self._tools.items():
            one.setText(TOOLS[key].name if has_names else "")
            one.setIcon(tool_icon(key, size, self.devicePixelRatioF()) if has_icons else QIcon())
            one.setIconSize(QSize(size, size))
            one.setMinimumWidth(size + 13)
            one.setMaximumWidth(
                words[key] + scaled(_PADDING) + (size if has_icons else 0) if has_names else size + 13
            )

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

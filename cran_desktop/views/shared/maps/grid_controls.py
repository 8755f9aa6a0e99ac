"""The controls for a map's grid and scale."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.ground.maps import Grid
from cran_desktop.rules.model.fields import field_specs
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.ground.tool import Tool
from cran_desktop.viewmodels.maps.fit_grid import MAX_CELLS
from cran_desktop.viewmodels.maps.grid_settings import SHAPES, GridSettings, GridState
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    Pane,
    allow,
    attempt,
    button,
    combo,
    decimal_spin,
    fill_combo,
    flow,
    holder,
    label,
    row,
    set_tip,
    show_value,
    spin,
)
from cran_desktop.views.shared.ground import GroundCanvas


class GridControls(QWidget, Pane[GridState]):
    """A wrapping row: the grid's shape, the scale, and Fit grid, which gives the canvas its tool back when it ends."""

    about_to_fit = Signal()  # Whatever keeps giving the canvas a tool, such as a DrawingBar, must now stop.
    tool_switched = Signal()

    def __init__(self, workspace: Workspace, canvas: GroundCanvas) -> None:
        super().__init__()
        model = self.model = GridSettings(workspace)
        self._canvas = canvas
        self._tool_before = Tool()
        self.shape = combo("Grid")
        self.shape.activated.connect(lambda: self._run(lambda: model.set_shape(self.shape.currentData())))
        cell = field_specs(Grid)["cell"]
        self.scale = decimal_spin("Size of one cell", cell.low, cell.high, 3, unit="m")
        self.scale.setSingleStep(0.5)
        set_tip(
            self.scale, "In metres, or type feet: 5 ft. The map grows or shrinks, with all that is on it."
        )
        self.scale.valueChanged.connect(lambda: self._run(lambda: model.set_scale(self.scale.value())))
        self._scale_caption = label()
        self._in_feet = label()
        tip = "Match the grid to the picture, by one drag across several squares."
        self.fit = button("Fit the grid", lambda: self._run(model.toggle_fitting), tip=tip)
        self.fit.setCheckable(True)
        self.count = spin("Number of cells", 1, MAX_CELLS)
        self.count.valueChanged.connect(lambda: self._run(lambda: model.fit.set_cells(self.count.value())))
        self._count_caption = label()
        self._counting = holder(row(self.count, self._count_caption))
        scale = holder(row(self._scale_caption, self.scale, self._in_feet))
        self.setLayout(flow(self.shape, scale, self.fit, self._counting))
        canvas.used.connect(self._refresh)

    def show_map(self, map_id: str, place: ScreenLink) -> None:
        """Shows that map's grid as it is now. Its undo steps will lead to `place`."""
        self.model.follow(map_id, place)
        self._refresh()

    def _run(self, verb: Callable[[], object]) -> None:
        if not attempt(self, verb):
            self.forget_state()
        self._refresh()

    def _refresh(self) -> None:
        self.show_state(self.model.state())

    def redraw(self, state: GridState) -> None:
        fill_combo(self.shape, SHAPES.items(), state.shape)
        show_value(self.scale, state.cell)
        self._scale_caption.setText(state.cell_caption)
        self._in_feet.setText(state.cell_in_feet)
        self._in_feet.setVisible(bool(state.cell_in_feet))
        for control in (self.shape, self.scale):
            allow(control, state.why_not)
        self.fit.setVisible(state.can_fit)
        self.fit.setChecked(state.is_fitting)
        self._counting.setVisible(bool(state.count))
        show_value(self.count, state.count)
        self._count_caption.setText(state.count_caption)
        self._lend_canvas(state.is_fitting)

    def _lend_canvas(self, is_fitting: bool) -> None:
        canvas = self._canvas
        if is_fitting == (canvas.tool is self.model.fit):
            canvas.tool_changed()
            return
        if is_fitting:
            self.about_to_fit.emit()
            self._tool_before = canvas.tool
            canvas.set_tool(self.model.fit)
            canvas.setFocus()
        else:
            canvas.set_tool(self._tool_before)
        self.tool_switched.emit()

"""The campaign's maps, with the chosen one on a canvas."""

from collections.abc import Sequence

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QDoubleSpinBox, QMenu, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.maps import MAX_METRES
from cran_desktop.viewmodels.campaign.maps import MapFacts, Maps
from cran_desktop.viewmodels.ground.measure import Measure
from cran_desktop.viewmodels.ground.tool import Tool
from cran_desktop.viewmodels.maps.reading import MapSource, offers_map, sources_in
from cran_desktop.viewmodels.shared.dropped_files import files_in
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    BoundLine,
    ElidedLabel,
    EmptyState,
    Pane,
    add_action,
    attempt,
    button,
    column,
    decimal_spin,
    flush_typing,
    holder,
    label,
    menu_button,
    row,
    set_role,
    show_value,
    toast,
)
from cran_desktop.views.screens.campaign.page import ListPage
from cran_desktop.views.shared.ground import DrawingBar, GroundCanvas
from cran_desktop.views.shared.maps.grid_controls import GridControls
from cran_desktop.views.shared.maps.importing import ask_for_map_files, import_maps
from cran_desktop.views.shared.maps.pictures import PictureFeed

_LOOKING = "Drag to pan, and turn the wheel to zoom."


class MapsPage(ListPage[Maps]):
    """The list of maps, with the chosen one to look at, measure and draw on."""

    detail_share = 4

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(Maps(workspace), "Maps", [""])
        self.setAcceptDrops(True)
        self.tools.addWidget(menu_button("+ Add", self._fill_add_menu, primary=True, name="Add"))
        self.set_empty_state(
            EmptyState(
                "No maps yet",
                "Drop or paste a picture or a Universal VTT file here, or draw walls and zones on a blank map.",
                button("Add from a file…", self.add, primary=True),
                button("New blank map", self._add_blank),
            )
        )
        self.canvas = GroundCanvas()
        PictureFeed(self.canvas, workspace).failed.connect(self._warn)
        self.grid = GridControls(workspace, self.canvas)
        self._bar = DrawingBar(self.canvas, self.model.drawing)
        self._ruler = Measure()
        self._measure = button("Measure", self._toggle_measuring)
        self._draw = button("Draw", self._toggle_drawing, tip="Walls, doors and zones.")
        for toggle in (self._measure, self._draw):
            toggle.setCheckable(True)
        duplicate = button("Duplicate", self.duplicate, tip="Ctrl+D")
        self._facts = _FactsPane(
            self.model, self._measure, self._draw, duplicate, button("Delete map", self.delete)
        )
        self._settings = holder(row((self.grid, 1), self._facts.size_fields))
        self._hint = ElidedLabel(role="muted")
        self._foot = holder(
            row((self._hint, 1), button("Whole map", self.canvas.fit, small=True, tip="Home"))
        )
        self.detail.body.addLayout(
            column(self._facts, self._settings, self._bar, (self.canvas, 1), self._foot)
        )
        self.canvas.used.connect(self._show_tool)
        self.grid.tool_switched.connect(self._show_tool)

    def show_chosen(self) -> None:
        self._facts.show_state(self.model.facts())
        ground = self.model.ground()
        if (
            ground.subject != self.canvas.state.subject
            or ground.scenery.edges != self.canvas.state.scenery.edges
        ):
            self._ruler.cancel()  # It was laid on another map, or at another scale.
            self.canvas.tool_changed()
        self.canvas.show_state(ground)
        self._bar.refresh()
        self.grid.show_map(self.model.key, self.model.place)
        self._show_tool()

    def _show_tool(self) -> None:
        """While the drawing bar is out, it takes the place of the grid's controls and the hint."""
        is_drawing = not self._bar.isHidden()
        self._draw.setChecked(is_drawing)
        self._settings.setVisible(not is_drawing)
        self._foot.setVisible(not is_drawing)
        self._measure.setChecked(self.canvas.tool is self._ruler)
        self._hint.setText(self.canvas.tool.hint() or _LOOKING)

    def _toggle_drawing(self) -> None:
        if self._bar.isHidden():
            self._bar.start()
        else:
            self._bar.stop()
        self.show_chosen()
        self.canvas.setFocus()

    def _toggle_measuring(self) -> None:
        tool = Tool() if self.canvas.tool is self._ruler else self._ruler
        self._bar.stop()
        self.canvas.set_tool(tool)
        self.show_chosen()
        self.canvas.setFocus()

    def _warn(self, problem: str) -> None:
        toast(self, problem, "harm")

    def _fill_add_menu(self, menu: QMenu) -> None:
        add_action(menu, "From a file…", self.add)
        add_action(menu, "From the clipboard", self.paste)
        add_action(menu, "Blank map", self._add_blank)

    def add(self) -> None:
        self._import(ask_for_map_files(self))

    def paste(self) -> None:
        copied = QGuiApplication.clipboard().mimeData()
        sources = sources_in(copied) if copied else []
        if not sources:
            raise Refusal("There is no map to paste. Copy a picture or a map file first.")
        self._import(sources)

    def _import(self, sources: Sequence[MapSource]) -> None:
        import_maps(
            self, self.model.workspace, sources, lambda one: self.run(lambda: self.model.add_imported(one))
        )

    def _add_blank(self) -> None:
        self.run(self.model.add_blank)
        self._facts.select_name()

    def duplicate(self) -> None:
        if self.model.key:
            self.run(self.model.duplicate)
            self._facts.select_name()

    def delete(self) -> None:
        flush_typing()
        toast(self, self.model.delete())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Files go on to the window, which opens those that are no maps too.
        dragged = event.mimeData()
        event.setAccepted(offers_map(dragged) and not files_in(dragged))

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self._import(sources_in(event.mimeData()))


class _FactsPane(QWidget, Pane[MapFacts]):
    """A map's name beside the page's buttons, and a line about it. The page places its `size_fields`."""

    def __init__(self, model: Maps, *buttons: QWidget) -> None:
        super().__init__()
        self._model = model
        self._name = BoundLine("Name of the map", model.rename)
        set_role(self._name, "title")
        self._summary = ElidedLabel(role="muted")
        self._width = self._length_field("Width", "width")
        self._height = self._length_field("Height", "height")
        self.size_fields = holder(row(label("Size"), self._width, label("×"), self._height))
        self.setLayout(column(row((self._name, 1), *buttons), self._summary))

    def _length_field(self, name: str, field: str) -> QDoubleSpinBox:
        box = decimal_spin(name, 0, MAX_METRES, 3, unit="m")
        box.setSpecialValueText("no edge")
        box.valueChanged.connect(lambda: self._resize(field, box.value()))
        return box

    def _resize(self, field: str, metres: float) -> None:
        if not attempt(self, lambda: self._model.resize(**{field: metres})):
            self.forget_state()
            self.show_state(self._model.facts())

    def select_name(self) -> None:
        self._name.setFocus()
        self._name.selectAll()

    def redraw(self, state: MapFacts) -> None:
        self._name.show_text(state.name)
        self._summary.setText(state.summary)
        self.size_fields.setVisible(not state.has_picture)
        show_value(self._width, state.width)
        show_value(self._height, state.height)

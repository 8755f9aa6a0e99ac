"""What joins the GM's canvas to the players' window."""

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from cran_desktop.viewmodels.fight.presenting.model import Presenting
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem
from cran_desktop.views.kit import Popover, menu_button
from cran_desktop.views.screens.fight.presenting.fog_bar import FogBar
from cran_desktop.views.screens.fight.presenting.scale_form import ScaleForm
from cran_desktop.views.shared.ground import GroundCanvas
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.window import window_of


class PresentingControls(QObject):
    """A `button` with a menu, and a `bar` for above the canvas. Place both, and call `refresh` after every step."""

    brush_changed = Signal()  # It was taken up, put down or set otherwise.

    def __init__(self, canvas: GroundCanvas, model: Presenting) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._model = model
        self.button = menu_button(
            "Players", self._fill_menu, tip="Fog, pings and the TV: what the players see."
        )
        self.bar = FogBar(model.brush, self._brush_changed)
        canvas.used.connect(self._show_brush)
        model.presenter.changed.connect(canvas.tool_changed)
        self.refresh()

    def refresh(self) -> None:
        self._model.reload()
        self._show_brush()
        self._canvas.tool_changed()

    def ping(self) -> None:
        """Pings where the pointer is, or if that is not on the ground whoever is acting."""
        pixel = self._canvas.mapFromGlobal(QCursor.pos())
        if self._canvas.isVisible() and self._canvas.rect().contains(pixel):
            self._model.pointing.ping_under(self._canvas.pointer_at(QPointF(pixel)))
        else:
            self._model.ping_the_acting()

    @property
    def has_brush(self) -> bool:
        return self._model.brush.state.in_hand

    def put_brush_down(self) -> None:
        self._model.brush.put_down()
        self._show_brush()

    def _show_brush(self) -> None:
        brush = self._model.brush
        self.bar.show_state(brush.state)
        self._canvas.set_extra_tools(self._model.pointing, instead=brush if brush.state.in_hand else None)

    def _brush_changed(self) -> None:
        self._show_brush()
        self._canvas.setFocus()
        self.brush_changed.emit()

    def _take_brush(self) -> None:
        self._model.brush.take_up()
        self._brush_changed()

    def _fill_menu(self, menu: QMenu) -> None:
        toggle = window_of(self.button).toggle_players_window
        window = MenuItem(
            "Players' window", toggle, ticked=self._model.presenter.window is not None, aside="F5"
        )
        others = self._model.menu(self._canvas.camera.centre, self._take_brush, self._correct_scale, toggle)
        add_items(menu, [window, SEPARATOR, *others])

    def _correct_scale(self) -> None:
        presenter = self._model.presenter
        if scale := presenter.true_scale:
            popover = Popover(self.button, "One inch to a cell")
            popover.body.addWidget(ScaleForm(self._model, scale))
            popover.closed.connect(lambda: presenter.show_ruler(False))
            presenter.show_ruler(True)
            popover.open()

"""The card of the ground: its canvas, its tools and menus, and a line that says what is under the pointer."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from cran_desktop.viewmodels.fight.ground.model import FightGroundState
from cran_desktop.viewmodels.fight.presenting.model import PING_KEY, Presenting
from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.viewmodels.ground.measure import Measure
from cran_desktop.viewmodels.ground.tool import Pointer
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem
from cran_desktop.views.kit import (
    allow,
    announce,
    button,
    column,
    flow,
    guarded,
    holder,
    menu_button,
    pop_up_menu,
    row,
    set_role,
    toast,
)
from cran_desktop.views.screens.fight.ground_canvas import FightCanvas
from cran_desktop.views.screens.fight.map_drops import MapDrops
from cran_desktop.views.screens.fight.presenting.controls import PresentingControls
from cran_desktop.views.shared.ground import DrawingBar
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.maps.grid_controls import GridControls
from cran_desktop.views.shared.maps.pictures import PictureFeed
from cran_desktop.views.shared.steady import SteadyLabel

WHOLE_WINDOW_KEY = "F11"
_MENU_TIP = "The move, who is where, the doors, the best places and the view."
_TOOLS = {
    "move": ("Move", "Drag whoever is acting to steer them, or anyone else to place them. Shift selects."),
    "measure": ("Measure", "Drag to measure."),
    "draw": ("Draw", "Walls, doors and zones."),
}


class GroundCard(QFrame):
    """The ground with one tool in hand: a key of _TOOLS, or "grid". `done` gives the keyboard back to the turn."""

    done = Signal()
    whole_toggled = Signal()

    def __init__(self, model: FightModel, drops: MapDrops) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._model = model
        self._ground = model.ground
        self._drops = drops
        self._state: FightGroundState | None = None
        self._measure = Measure()
        self.in_hand = "move"
        self.canvas = FightCanvas(self._ground.in_words)
        PictureFeed(self.canvas, model.workspace).failed.connect(self._warn)
        self.hint = SteadyLabel("small")
        self._tools = {
            key: _switch(text, partial(self.take_tool, key), tip) for key, (text, tip) in _TOOLS.items()
        }
        self.places = _switch(
            "Where to stand", self._ground.places.toggle, "The exact chance to hit from each place in reach."
        )
        self.map = _small(menu_button("Map", self._fill_map_menu))
        self.more = _small(menu_button("Ground", self._fill_more, name="Ground menu", tip=_MENU_TIP))
        self.whole = _switch("[  ]", self.whole_toggled.emit, f"The whole window ({WHOLE_WINDOW_KEY})")
        self.whole.setAccessibleName("Whole window")
        self.players = PresentingControls(self.canvas, Presenting(model.fights, self._ground.presenter))
        menus = (self.map, _small(self.players.button), self.more, self.whole)
        tool_bar = flow(*self._tools.values(), self.places, *menus, spacing=4)  # It wraps in larger text.
        self._options = column(self.players.bar, spacing=0)
        self.setLayout(column(tool_bar, self._options, (self.canvas, 1), self.hint, spacing=5, margin=8))
        self._connect()
        self._add_commands()
        self.canvas.set_tool(self._ground.tool)
        self._tools["move"].setChecked(True)

    def _connect(self) -> None:
        canvas = self.canvas
        canvas.used.connect(self._used)
        canvas.view_changed.connect(self._zoomed)
        canvas.let_go.connect(self._let_go)
        self.players.brush_changed.connect(self._show_hint)
        canvas.keyboard_changed.connect(self._keyboard_changed)
        canvas.menu_wanted.connect(self._open_menu)
        canvas.menu_key_pressed.connect(self._open_menu_by_key)
        self._ground.keyboard_wanted.connect(self.take_keyboard)
        self._ground.keyboard_done.connect(self.done)

    def _add_commands(self) -> None:
        commands: dict[str, tuple[str, Callable[[], object]]] = {
            "Go to the ground": ("Ctrl+G", self.take_keyboard),
            "Give the ground the whole window": (WHOLE_WINDOW_KEY, self.whole_toggled.emit),
            "Show or hide Where to stand": ("Ctrl+Shift+W", self._ground.places.toggle),
            "Take the offered path": ("Ctrl+Shift+R", self._ground.steering.take_offered_path),
            "Open or close the nearest door": ("Ctrl+Shift+D", self._toggle_nearest_door),
            "List who is where, the doors and the best places": ("Ctrl+Shift+G", self.more.showMenu),
            "Ping": (PING_KEY, self.players.ping),
            "Choose the fight's map": ("Ctrl+Shift+M", self.map.showMenu),
        }
        for text, (keys, run) in commands.items():
            action = QAction(text, self, shortcut=QKeySequence(keys))
            action.triggered.connect(guarded(self, run))
            self.addAction(action)

    @cached_property
    def drawing_bar(self) -> DrawingBar:
        bar = DrawingBar(self.canvas, self._ground.drawing)
        self._options.addWidget(bar)
        return bar

    @cached_property
    def grid(self) -> GridControls:
        controls = GridControls(self._model.workspace, self.canvas)
        controls.tool_switched.connect(self._show_hint)
        return controls

    @cached_property
    def _grid_bar(self) -> QWidget:
        done = button("Done", partial(self.take_tool, "move"), name="Done with the grid")
        bar = holder(row((self.grid, 1), done))
        self._options.addWidget(bar)
        return bar

    def show_state(self, state: FightGroundState) -> None:
        """The tool's overlays are no part of the state, so this always asks for them again."""
        before = self._state
        self._state = state
        self.canvas.show_state(state.canvas)
        if before is None or before.in_play != state.in_play:
            self.canvas.follow(state.in_play)
        if before and before.is_prepared and not state.is_prepared:
            self.canvas.fit()  # Arranging a fight moves the view, which would then not follow it.
        self.places.setChecked(state.shows_places)
        if before is None or before.why_no_places != state.why_no_places:
            allow(self.places, state.why_no_places)
        self.players.refresh()
        self._refresh_tool()
        self.canvas.tell()

    def take_tool(self, key: str) -> None:
        """Puts one tool away, and takes another."""
        self.players.put_brush_down()
        if self.in_hand == "draw":
            self.drawing_bar.stop()
        elif self.in_hand == "grid":
            self.grid.show_map("", self._model.fights.place)
            self._grid_bar.hide()
        self.in_hand = key
        for one, control in self._tools.items():
            control.setChecked(one == key)
        self.hint.setVisible(key != "draw")  # Its bar has a hint of its own.
        self.canvas.set_tool(self._measure if key == "measure" else self._ground.tool)
        if key == "draw":
            self._ground.follow_drawing()
            self.drawing_bar.start()
        elif key == "grid":
            self._grid_bar.show()
        self._refresh_tool()
        if key == "move":
            self.done.emit()
        else:
            self.canvas.setFocus()

    def _refresh_tool(self) -> None:
        if self.in_hand == "draw":
            self._ground.follow_drawing()
            self.drawing_bar.refresh()
        elif self.in_hand == "grid" and self._state:
            self.grid.show_map(self._state.map_id, self._model.fights.place)
        self.canvas.tool_changed()
        self._show_hint()

    def _fit_grid(self) -> None:
        self.take_tool("grid")
        if self.grid.fit.isVisible():
            self.grid.fit.click()

    def _set_scale(self) -> None:
        self.take_tool("grid")
        self.grid.scale.setFocus()
        self.grid.scale.selectAll()

    def take_keyboard(self) -> None:
        if self.in_hand != "move":
            self.take_tool("move")
        self.canvas.take_keyboard()

    def _keyboard_changed(self) -> None:
        self._ground.tool.note_keyboard(self.canvas.has_keyboard)
        if self.isVisible():
            self.canvas.tool_changed()
            self._show_hint()

    def _zoomed(self) -> None:
        pixel = 1 / self.canvas.camera.scale
        if pixel != self._ground.tool.pixel:
            self._ground.tool.pixel = pixel
            self.canvas.tool_changed()

    def _used(self) -> None:
        if self.canvas.has_keyboard and self._ground.placing.carried:
            self.canvas.follow(self._ground.in_play())
        self._show_hint()

    def _let_go(self) -> None:
        """After the pointer, the keyboard goes back to the roll, unless there is something here for it to do."""
        if self.in_hand != "move" or self.players.has_brush or not self.canvas.hasFocus():
            return
        if self._ground.placing.selected:
            self.canvas.take_keyboard()
        else:
            self.done.emit()

    def _show_hint(self) -> None:
        self._tools["move"].setChecked(self.in_hand == "move" and not self.players.has_brush)
        hint = self.canvas.hint()
        if hint != self.hint.text():
            self.hint.setText(hint)
            if self.canvas.has_keyboard:
                self.canvas.setAccessibleDescription(hint)
                announce(self.canvas, hint)

    def _warn(self, problem: str) -> None:
        toast(self, problem, "harm")

    def _toggle_nearest_door(self) -> None:
        toast(self, self._ground.menus.toggle_nearest_door())

    def _fill_map_menu(self, menu: QMenu) -> None:
        scenery = self.canvas.state.scenery
        has_map = bool(self._state and self._state.map_id)
        items = self._ground.map.menu(
            MenuItem("Open a map file…", self._drops.ask_for_file),
            MenuItem("Paste a map", self._drops.paste),
            SEPARATOR,
            MenuItem(
                "Fit the grid",
                self._fit_grid,
                why_not="" if scenery.picture else "This ground has no picture.",
            ),
            MenuItem(
                "Set the scale",
                self._set_scale,
                why_not="" if has_map else "Open ground has no map to scale.",
            ),
        )
        add_items(menu, items)

    def _views(self) -> list[MenuItem]:
        return [
            SEPARATOR,
            MenuItem("Fit the view", self.canvas.fit, tip="It then follows the fight again."),
            MenuItem("Show the whole map", self.canvas.fit_map),
        ]

    def _fill_more(self, menu: QMenu) -> None:
        add_items(menu, [*self._ground.menus.general(), *self._views()])

    def _open_menu(self, pointer: Pointer, at: QPoint) -> None:
        if self.in_hand != "move":
            return
        if pointer.token:
            self._pop_up(self._model.combatant_menu(pointer.token), at)
        else:
            self._pop_up([*self._ground.menus.at(pointer), *self._views()], at)

    def _open_menu_by_key(self, at: QPoint) -> None:
        if selected := self._ground.placing.selected:
            self._pop_up(self._model.combatant_menu(selected[-1]), at)
        else:
            self.more.showMenu()

    def _pop_up(self, items: list[MenuItem], at: QPoint) -> None:
        by_pointer = not self.canvas.has_keyboard

        def fill(menu: QMenu) -> None:
            add_items(menu, items)
            if by_pointer:
                menu.aboutToHide.connect(self.done)

        pop_up_menu(self, fill, at)


def _small(control: QPushButton) -> QPushButton:
    set_role(control, "small")
    control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the roll field.
    return control


def _switch(text: str, on_click: Callable[[], object], tip: str) -> QPushButton:
    made = _small(button(text, on_click, tip=tip))
    made.setCheckable(True)
    return made

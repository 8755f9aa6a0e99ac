"""The Tune tab: the difficulty that the GM wants, and the ways to it."""

from collections.abc import Callable

from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.viewmodels.playtest.tune import TuneState, WayState, tune_details, tune_state
from cran_desktop.views.kit import (
    STRETCH,
    Badge,
    Card,
    Chips,
    ElidedLabel,
    OddsBar,
    Pane,
    Pool,
    button,
    column,
    divider,
    holder,
    label,
    row,
    scrolled,
    set_tip,
    show_value,
    spin,
    stack,
    toast,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.playtest.details import Details, has_room_for_details

_NARROW = 900  # Below this width, a way's details are under its chance.
_HEIGHT_OF_THREE_WAYS = 500
_WIDEST = 1200  # So that Apply stays near the words that it is for.


class _WayTile(QFrame, Pane[WayState]):
    """A version of the fight over its figures, with a button if there is anything to `apply`.

    A click on it is to `look_at` its details. Both are given its title.
    """

    def __init__(
        self, look_at: Callable[[str], object], apply: Callable[[str], object] | None = None
    ) -> None:
        super().__init__()
        self._look_at = look_at
        self._title = label(role="strong", wrap=True)
        self._fit = Badge()
        self._wins = label(role="strong")
        self._details = label(role="muted", wrap=True)
        self._bar = OddsBar("Chance to win", main=0)
        self._apply = button("Apply", apply and (lambda: apply(self._title.text())), primary=True)
        self._figures = row(self._wins, (self._details, 1))
        words = column(row((self._title, 1), self._fit), self._bar, self._figures, spacing=5)
        self.setLayout(row((words, 1), self._apply, spacing=14, margin=9))
        if apply:
            self.setProperty("role", "tile")
        else:
            # It keeps its room, so that all the bars are to one scale.
            room = self._apply.sizePolicy()
            room.setRetainSizeWhenHidden(True)
            self._apply.setSizePolicy(room)
            self._apply.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < scaled(_NARROW)
        stack(self._figures, is_narrow)
        self._figures.setSpacing(0 if is_narrow else 8)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._look_at(self._title.text())

    def redraw(self, state: WayState) -> None:
        self._title.setText(state.title)
        self._fit.set(*state.fit)
        self._wins.setText(state.wins)
        set_tip(self._wins, state.in_full)
        self._details.setText(state.details)
        self._bar.set_parts(state.chances)
        self._apply.setAccessibleName(f"Apply: {state.title}")


class TunePage(QWidget, Pane[TuneState]):
    """The wanted difficulty, over the fight as it is and each way that has been found.

    A large window also has the details of one of them.
    """

    def __init__(self, model: PlaytestModel) -> None:
        super().__init__()
        self._model = model
        self._difficulty = Chips("Difficulty")
        self._difficulty.chosen.connect(lambda chance: model.choose(target=int(chance)))
        self._target = spin("Wanted chance to win", 1, 99, unit="%")
        self._target.setFixedWidth(scaled(90))
        self._target.valueChanged.connect(lambda chance: model.choose(target=chance))
        self._method = label(role="muted", wrap=True)
        self._now = _WayTile(self._look_at)
        self._headline = ElidedLabel(role="subtitle")
        self._list = column(spacing=6)
        self._also_tried = label(role="muted", wrap=True)
        self._ways = Pool(self._make_tile)
        wanted = row(
            label("Make it"), self._difficulty, label("or a chance to win of"), self._target, STRETCH
        )
        found = column(self._now, divider(), self._headline, self._list, self._also_tried, STRETCH, spacing=6)
        self._found = holder(found)
        card = Card()
        card.body.addLayout(
            column(
                wanted, self._method, (scrolled(row((self._found, 100), STRETCH, spacing=0)), 1), spacing=6
            )
        )
        self.details = Details(model, card, lead_height=_HEIGHT_OF_THREE_WAYS)
        self.setLayout(column(self.details))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._found.setMaximumWidth(scaled(_WIDEST))
        self._show_details()

    def refresh(self) -> None:
        self.show_state(tune_state(self._model))
        self._show_details()

    def _show_details(self) -> None:
        is_wanted = self._model.is_showing("tune") and has_room_for_details(self)
        self.details.show_state(tune_details(self._model) if is_wanted else None)

    def redraw(self, state: TuneState) -> None:
        self._difficulty.set_options(state.difficulties, str(state.target))
        self._difficulty.keep_on_one_line()
        show_value(self._target, state.target)
        self._method.setText(state.method)
        self._headline.setText(state.headline)
        self._also_tried.setText(state.also_tried)
        self._now.setVisible(state.now is not None)
        if state.now:
            self._now.show_state(state.now)
        for tile, way in self._ways.show_for(state.ways):
            tile.show_state(way)

    def _make_tile(self, index: int) -> _WayTile:
        tile = _WayTile(self._look_at, self._apply)
        self._list.addWidget(tile)
        return tile

    def _look_at(self, title: str) -> None:
        self._model.choose(version=title)

    def _apply(self, title: str) -> None:
        toast(self, self._model.apply_way(title), "good")

"""The base of a sheet's cards and pages, and how the small states are put into widgets."""

from collections.abc import Callable, Iterable
from html import escape
from itertools import pairwise
from typing import Protocol, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from cran_desktop.viewmodels.characters.states import ButtonState, MeterState, NumberState
from cran_desktop.views.kit import (
    ExplainedNumber,
    Meter,
    Pane,
    allow,
    attempt,
    explanation,
    literal,
)

State = TypeVar("State")
State_co = TypeVar("State_co", covariant=True)


class _HasState(Protocol[State_co]):
    def state(self) -> State_co: ...


class SheetPane(Pane[State]):
    """A pane that shows the state of its view-model, `part`. Mix it in after a widget class, and write `redraw`."""

    part: _HasState[State]

    def refresh(self) -> None:
        self.show_state(self.part.state())

    def submit(self, verb: Callable[[], object]) -> None:
        """Runs the verb of a control that already shows the new value. After a refusal it shows the old one again."""
        if not attempt(cast(QWidget, self), verb):
            self.forget_state()
            self.refresh()


class NumberTile(ExplainedNumber, Pane[NumberState]):
    """A number that explains itself, from its state."""

    def __init__(self, caption: str = "") -> None:
        super().__init__(caption)

    def redraw(self, state: NumberState) -> None:
        self.caption.setText(state.caption)
        self.set_sum(state.total, state.shown)
        if state.note:
            self.setToolTip(f"{explanation(state.total, state.total_name)}<p>{escape(state.note)}</p>")


def show_button(button: QPushButton, state: ButtonState) -> None:
    button.setText(literal(state.text))
    allow(button, state.why_not)
    button.setVisible(state.shown)


def show_meter(meter: Meter, state: MeterState) -> None:
    meter.set_value(state.value, state.maximum, state.marks, state.tone)


def tab_within(container: QWidget, stops: Iterable[QWidget]) -> None:
    """Puts controls that were made late at their container's place in the tab order. Qt would put them last."""
    # A widget can be moved only behind one that takes the focus.
    container.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for first, second in pairwise([container, *stops]):
        QWidget.setTabOrder(first, second)
    container.setFocusPolicy(Qt.FocusPolicy.NoFocus)

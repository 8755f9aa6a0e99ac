"""The base of a widget that shows an immutable state, and redraws only when that differs.

A view-model works out all that a pane shows, as a frozen dataclass, and offers verbs. It has no widget, so its
tests compare states:

    @dataclass(frozen=True)
    class PurseState:
        money: str
        why_not_spend: str

    class Purse:
        def state(self) -> PurseState: ...
        def spend(self) -> None: ...  # One undo step.

The pane wires its controls to the verbs, and copies a state into its widgets. It decides nothing:

    class PurseCard(Card, Pane[PurseState]):
        def __init__(self, purse: Purse) -> None:
            super().__init__("Purse")
            self._money = label()
            self._spend = button("Spend", purse.spend)
            self.body.addLayout(row(self._money, self._spend))

        def redraw(self, state: PurseState) -> None:
            self._money.setText(state.money)
            allow(self._spend, state.why_not_spend)

After every step the screen's `refresh` calls `card.show_state(purse.state())`, which costs one comparison if the
step did not touch the purse.
"""

from typing import Generic, TypeVar

from cran_desktop.views.kit.theme import look

State = TypeVar("State")


class Pane(Generic[State]):
    """A widget that shows a state. Mix it in after any widget class, and write `redraw`.

    A state must hold all that `redraw` reads, and nothing that is later changed in place: tuples, not lists.
    """

    _drawn: tuple[State, object] | None = None

    def show_state(self, state: State) -> None:
        """Redraws, unless the state, the theme and the text size are all as they were last time."""
        wanted = (state, look())
        if wanted != self._drawn:
            self._drawn = None  # If redrawing fails halfway, no state is on show.
            self.redraw(state)
            self._drawn = wanted

    def redraw(self, state: State) -> None:
        """Puts the whole state into the widgets."""
        raise NotImplementedError

    def forget_state(self) -> None:
        """Makes the next `show_state` redraw. For a control that the user has changed to no effect."""
        self._drawn = None

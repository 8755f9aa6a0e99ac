"""Any dice at all, rolled into the journal."""

from functools import partial

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.storage.history import UndoStep
from cran_desktop.viewmodels.session.evening import Evening
from cran_desktop.views.kit import (
    STRETCH,
    Badge,
    Card,
    CommandLine,
    announce,
    button,
    check,
    clear,
    column,
    flow,
    holder,
    label,
    row,
)

MOST_FACES_SHOWN = 20


class DiceBox(Card):
    def __init__(self, evening: Evening, usual_dice: tuple[str, ...]) -> None:
        self._secret = check("Secret", tip="The players' window will not show the roll.")
        self._secret.setAccessibleName("Secret dice")
        super().__init__("Dice", self._secret)
        self._evening = evening
        self._step: UndoStep | None = None
        self._field = CommandLine(placeholderText="2d6+1, 3d10+1d6, d%…")
        self._field.setAccessibleName("Dice to roll")
        go = button("Roll", lambda: self._roll(self._field.text()), name="Roll the dice", tip="Enter")
        self._field.returnPressed.connect(go.click)
        self._problem = label(role="harm", wrap=True)
        self._total = label(role="big")
        self._faces = flow(spacing=4)
        self._result = holder(
            row(self._total, (column(STRETCH, self._faces, STRETCH, spacing=0), 1), spacing=12)
        )
        usual = (
            button(dice, partial(self._roll, dice), small=True, name=f"Roll {dice}") for dice in usual_dice
        )
        self.body.addLayout(row((self._field, 1), go))
        self.body.addLayout(flow(*usual))
        for part in (self._problem, self._result):
            self.body.addWidget(part)
            part.hide()

    def take_focus(self) -> None:
        self._field.setFocus()
        self._field.selectAll()

    def refresh(self) -> None:
        """A roll that is undone goes from the box as it does from the journal."""
        done = self._evening.workspace.history.to_undo
        if self._step and (done is None or done.number < self._step.number):
            self._result.hide()

    def _roll(self, expression: str) -> None:
        self._field.setText(expression)
        self.take_focus()
        try:
            thrown = self._evening.throw(expression, self._secret.isChecked())
        except Refusal as refusal:
            self._problem.setText(str(refusal))
            self._tell(str(refusal), rolled=False)
            return
        self._step = self._evening.workspace.history.to_undo
        self._total.setText(plain(thrown.total))
        clear(self._faces)
        for face in thrown.faces[:MOST_FACES_SHOWN]:
            self._faces.addWidget(Badge(plain(face), "accent"))
        if len(thrown.faces) > MOST_FACES_SHOWN:
            self._faces.addWidget(label("… the journal has the rest", "muted"))
        if thrown.constant:
            self._faces.addWidget(label(signed(thrown.constant), "muted"))
        self._tell(f"{thrown.total}: {thrown}", rolled=True)

    def _tell(self, text: str, rolled: bool) -> None:
        self._problem.setVisible(not rolled)
        self._result.setVisible(rolled)
        announce(self, text)

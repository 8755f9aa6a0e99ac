"""The dice box: any dice at all, rolled into the journal."""

from functools import partial

from cran_desktop.viewmodels.session.dice_box import DiceBoxModel, DiceBoxState
from cran_desktop.views.kit import (
    STRETCH,
    Badge,
    Card,
    CommandLine,
    Pane,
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


class DiceBox(Card, Pane[DiceBoxState]):
    """A field for any dice, a button for each of the `usual_dice`, and the last roll face by face."""

    def __init__(self, model: DiceBoxModel, usual_dice: tuple[str, ...]) -> None:
        self._secret = check("Secret", tip="The players' window will not show the roll.")
        self._secret.setAccessibleName("Secret dice")
        super().__init__("Dice", self._secret)
        self._model = model
        self._field = CommandLine(placeholderText="2d6+1, 3d10+1d6, d%…")
        self._field.setAccessibleName("Dice to roll")
        go = button("Roll", lambda: self._roll(self._field.text()), name="Roll the dice", tip="Enter")
        self._field.returnPressed.connect(go.click)
        usual = [button(one, partial(self._roll, one), small=True, name=f"Roll {one}") for one in usual_dice]

        self._problem = label(role="harm", wrap=True)
        self._total = label(role="big")
        self._faces = flow(spacing=4)
        centred_faces = column(STRETCH, self._faces, STRETCH, spacing=0)
        self._result = holder(row(self._total, (centred_faces, 1), spacing=12))

        self.body.addLayout(row((self._field, 1), go))
        self.body.addLayout(flow(*usual))
        self.body.addWidget(self._problem)
        self.body.addWidget(self._result)

    def take_focus(self) -> None:
        self._field.setFocus()
        self._field.selectAll()

    def refresh(self) -> None:
        self.show_state(self._model.state())

    def redraw(self, state: DiceBoxState) -> None:
        self._problem.setText(state.problem)
        self._problem.setVisible(bool(state.problem))
        self._total.setText(state.total)
        clear(self._faces)
        for face in state.faces:
            self._faces.addWidget(Badge(face, "accent"))
        for remark in state.remarks:
            self._faces.addWidget(label(remark, "muted"))
        self._result.setVisible(bool(state.total))

    def _roll(self, expression: str) -> None:
        self._field.setText(expression)
        self.take_focus()
        self._model.roll(expression, self._secret.isChecked())
        self.refresh()
        announce(self, self._model.state().spoken)

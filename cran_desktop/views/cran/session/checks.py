"""What CRAN's tasks, attribute rolls and spells have in common: everyone's chance, and the roll."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QSizePolicy, QWidget

from cran_desktop.rules.core.text import shortened
from cran_desktop.viewmodels.cran.session.checks import CheckModel, CheckState, ListState
from cran_desktop.views.kit import (
    STRETCH,
    ElidedLabel,
    Pane,
    SearchBox,
    SearchList,
    SimpleTable,
    allow,
    announce,
    button,
    check,
    column,
    flow,
    holder,
    label,
    row,
    scrolled,
    set_role,
    set_tip,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.tool_panel import RollPrompt, ToolPanel

LONGEST_DESCRIPTION = 220
_CHANCE_COLUMN = 3
_LOW = 440  # Below this height, the rest gives way to the table of who tries.


class CheckPanel(ToolPanel[CheckState]):
    """The chosen check, who could try it, and the dice. A subclass gives `lay_out` the list to choose from."""

    def __init__(self, model: CheckModel) -> None:
        super().__init__(model)
        self._checks = model
        self._title = ElidedLabel(role="title")
        self._description = label(role="muted", wrap=True)
        self._gist = ElidedLabel(role="muted")
        self._is_low = False
        self._for_party: QPushButton | None = None

        self._modifier = spin("Modifier", -99, 99)
        self._modifier.setKeyboardTracking(True)
        self._modifier.valueChanged.connect(model.set_modifier)
        self._secret = check("Secret", model.set_secret, tip="The players' window will not show the roll.")
        self._secret.setAccessibleName("Secret roll")
        self._foes = check("Foes too", model.set_lists_foes, tip="List the foes under the party.")

        self._people = SimpleTable(
            "Who tries",
            ("Who", "With", "Needs", "Chance", ""),
            stretch=1,
            right=(2, 3),
            empty_text="The party is empty.",
        )
        self._people.chosen.connect(model.pick_roller)
        self._people.opened.connect(self.go_to_dice)
        self._people.clicked.connect(self.go_to_dice)

        self._prompt = RollPrompt()
        self._prompt.panel.other_key = self._pick_by_arrow
        self._result = label(wrap=True)
        self._result_tile = QFrame()
        set_role(self._result_tile, "tile")
        self._result_row = row(self._result, margin=7)
        self._result_tile.setLayout(self._result_row)
        self._notice = label(role="muted", wrap=True)
        model.roller.rolled.connect(self._announce_result)

    def party_button(self) -> QPushButton:
        """Makes the button that rolls for the whole party."""
        self._for_party = button(
            "Roll for the party", self._checks.roll_for_party, tip="The app rolls for each who can try."
        )
        return self._for_party

    def lay_out(self, chooser: QLayout, corner: QWidget, options: tuple[QWidget, ...] = ()) -> None:
        """Puts the `chooser` on the left, `corner` beside the title, and the `options` above the modifier."""
        left = holder(chooser)
        left.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        left.setMinimumWidth(scaled(150))

        self._people.setMinimumHeight(scaled(94))
        self._people.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        # In a holder the table's least height counts, which its own size policy would hide from the scroll area.
        people = holder(column(self._people))
        settings = flow(holder(row(label("Modifier"), self._modifier)), self._secret, self._foes, spacing=8)
        self._body = holder(column(*options, settings, (people, 1)))
        self._dice = holder(column(self._result_tile, self._prompt.panel, self._notice))
        title = row((self._title, 1), corner)
        above = scrolled(column(title, self._description, self._gist, (self._body, 100), STRETCH))
        right = holder(column((above, 1), self._dice))
        self.setLayout(row((left, 30), (right, 70), spacing=14))

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_low = self.height() < scaled(_LOW)
        if is_low != self._is_low:
            self._is_low = is_low
            self._people.set_dense(is_low)
            above = 0 if is_low else 7
            self._result_row.setContentsMargins(7, above, 7, above)
            self.forget_state()
            self.refresh()

    def redraw(self, state: CheckState) -> None:
        self._title.setText(state.title)
        self._description.setText(shortened(state.description, LONGEST_DESCRIPTION))
        set_tip(self._description, state.description if len(state.description) > LONGEST_DESCRIPTION else "")
        self._description.setVisible(not self._is_low)
        self._gist.setText(" · ".join(state.description.splitlines()))
        set_tip(self._gist, state.description)
        self._gist.setVisible(self._is_low and not state.result)
        self._body.setVisible(bool(state.title))
        self._dice.setVisible(bool(state.title))
        show_value(self._modifier, state.modifier)

        self._people.set_rows(state.people)
        self._people.show_column(_CHANCE_COLUMN, state.shows_odds)
        self._people.choose(state.roller)
        if self._for_party:
            allow(self._for_party, state.why_not_party)

        self._result_tile.setVisible(bool(state.result))
        self._result.setText(state.result)
        set_role(self._result, state.result_tone)
        # Where height is short the bar is left out, as the table has the chance too.
        roll = replace(state.roll, shows_odds=False) if state.roll and self._is_low else state.roll
        self._prompt.show_state(roll)
        self._notice.setText(state.notice)
        self._notice.setVisible(bool(state.notice))

    def go_to_dice(self) -> None:
        self._prompt.panel.field.setFocus()

    def _pick_by_arrow(self, event: QKeyEvent) -> bool:
        """Takes Up and Down in the dice field, so that the GM can go round the table, typing each player's dice."""
        is_arrow = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        if is_arrow:
            self._people.keyPressEvent(event)
        return is_arrow

    def _announce_result(self) -> None:
        announce(self, self._result.text())


class CheckList(SearchList, Pane[ListState]):
    """The campaign's tasks or spells, where a few letters and Enter lead to the roll."""

    def __init__(self, plural: str, model: CheckModel, panel: CheckPanel) -> None:
        table = SimpleTable(plural.capitalize(), ("",), empty_text=f"This campaign has no {plural} yet.")
        super().__init__(SearchBox(f"Search the {plural}"), table)
        self.no_match = "Nothing matches."
        self._listed: object = None
        self.chosen.connect(model.choose)
        self.opened.connect(panel.go_to_dice)

    def redraw(self, state: ListState) -> None:
        with QSignalBlocker(self):
            if state.rows != self._listed:
                self._listed = state.rows
                self.set_rows(state.rows)
            self.table.choose(state.chosen)
            if self.key != state.chosen:  # The search hides it.
                self.turn_to(state.chosen)

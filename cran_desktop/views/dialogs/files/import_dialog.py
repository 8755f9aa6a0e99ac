"""What a character file would change, for its receiver to accept or reject."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QCheckBox, QLayout, QRadioButton, QWidget

from cran_desktop.exchange.merge.changes import Answer
from cran_desktop.rules.core.text import shortened
from cran_desktop.viewmodels.files.character_import import CharacterImport, ImportState, TickKey
from cran_desktop.viewmodels.files.import_listing import Dispute, ImportCard, Tick, listing_of
from cran_desktop.viewmodels.files.replies import Done
from cran_desktop.views.dialogs.files.notices import LONGEST_LINE, Notice, listing, paragraph
from cran_desktop.views.kit import STRETCH, Badge, Caption, Card, allow, button, clear, column, row
from cran_desktop.views.kit.pane import Pane


def _beside(control: QAbstractButton, text: str, flag: str = "") -> QLayout:
    words = Caption(control, shortened(text, LONGEST_LINE))
    control.setAccessibleDescription(flag)
    line = row(control, (words, 1), *([Badge(f"⚠ {flag}", "warn")] if flag else []), spacing=4)
    line.setAlignment(control, Qt.AlignmentFlag.AlignTop)
    return line


class CharacterImportDialog(Notice, Pane[ImportState]):
    """The changes in a character file, each with a tick or a choice. `tell` is called once they are imported."""

    def __init__(self, parent: QWidget, model: CharacterImport, tell: Callable[[Done], object]) -> None:
        listed = listing_of(model)
        super().__init__(parent, listed.title, listed.introduction)
        self.preferred_width = 760
        self._model = model
        self._controls: dict[tuple[TickKey, Answer], QAbstractButton] = {}
        self._verdict = column()
        self._problems = column(spacing=4)
        self.body.addLayout(self._verdict)
        self.add_scrolled(column(*map(self._card, listed.cards), STRETCH))
        # Under the list, or its rows would move from under the mouse as problems come and go.
        self.body.addLayout(self._problems)
        if listed.has_several_changes:
            self.footer.insertWidget(0, button("Accept all", partial(self._do, model.accept_all)))
            self.footer.insertWidget(1, button("Reject all", partial(self._do, model.reject_all)))
        self.add_buttons("Import", lambda: tell(model.apply()))
        self.show_state(model.state())

    def _card(self, content: ImportCard) -> Card:
        card = listing(content.heading, content.lines)
        if content.advice:
            at = len(content.lines) if content.ticks else 0
            card.body.insertWidget(at, paragraph(content.advice, "muted"))
        for tick in content.ticks:
            card.body.addLayout(self._tick(tick))
        for dispute in content.disputes:
            card.body.addLayout(self._dispute(dispute, QButtonGroup(card)))
        return card

    def _tick(self, tick: Tick) -> QLayout:
        box = self._controls[tick.key, "theirs"] = QCheckBox()
        box.clicked.connect(lambda: self._do(partial(self._model.tick, tick.key, box.isChecked())))
        return _beside(box, tick.text, tick.flag)

    def _dispute(self, dispute: Dispute, group: QButtonGroup) -> QLayout:
        block = column(paragraph(dispute.title, "strong"), spacing=4)
        for way in dispute.ways:
            choice = self._controls[dispute.part, way.answer] = QRadioButton()
            group.addButton(choice)
            choice.clicked.connect(partial(self._do, partial(self._model.answer, dispute.part, way.answer)))
            block.addLayout(_beside(choice, f"{way.label}: {way.value}", way.flag))
            choice.setAccessibleName(f"{dispute.title}. {way.label}")
            choice.setAccessibleDescription(way.value)
        return block

    def _do(self, verb: Callable[[], None], *_: object) -> None:
        verb()
        self.show_state(self._model.state())

    def redraw(self, state: ImportState) -> None:
        for key, control in self._controls.items():
            control.setChecked(key in state.chosen)
        self.show_problem(state.obstacle)
        allow(self.ok, state.obstacle)
        clear(self._verdict)
        clear(self._problems)
        if verdict := state.verdict:
            badge = Badge("✓ Legal", "good") if verdict.legal else Badge("✗ Not legal", "harm")
            self._verdict.addLayout(row(badge, (paragraph(verdict.standing or verdict.summary, "strong"), 1)))
        for problem in state.problems:
            self._problems.addWidget(paragraph(problem.text, "warn" if problem.warning else "harm"))
        if state.more_problems:
            self._problems.addWidget(paragraph(state.more_problems, "muted"))

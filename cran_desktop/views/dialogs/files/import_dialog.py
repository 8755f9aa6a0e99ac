"""What a character file would change, for its receiver to accept or reject."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QCheckBox, QLayout, QRadioButton, QWidget

from cran_desktop.exchange.interface.wording import OTHER
from cran_desktop.exchange.merge.sheets import Answer, SheetChange
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import shortened
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files.character_import import CharacterImport, ImportRow
from cran_desktop.views.dialogs.files.notices import LONGEST_LINE, LONGEST_LIST, Notice, listing, paragraph
from cran_desktop.views.kit import STRETCH, Badge, Caption, Card, allow, button, clear, column, row, toast

_SIDES: dict[Answer, str] = {"ours": "Keep what is here", "theirs": "Take the file's", "both": "Keep both"}
_OFFERS = {
    True: (
        "Entries that this campaign lacks",
        "Ticked, it joins the lists. Unticked, only this sheet keeps it.",
    ),
    False: (
        "Entries that differ in the file",
        "Ticked, the file's version replaces this campaign's, for everyone.",
    ),
}
_FLAGGED = "Worth a second look"
MOST_PROBLEMS = 4


def _beside(control: QAbstractButton, text: str, flag: str = "") -> QLayout:
    words = Caption(control, shortened(text, LONGEST_LINE))
    control.setAccessibleDescription(flag)
    line = row(control, (words, 1), *([Badge(f"⚠ {flag}", "warn")] if flag else []), spacing=4)
    line.setAlignment(control, Qt.AlignmentFlag.AlignTop)
    return line


class CharacterImportDialog(Notice):
    def __init__(self, parent: QWidget, model: CharacterImport, show: Callable[[ScreenLink], object]) -> None:
        super().__init__(parent, f"Import {model.file.sheet.name}", self._introduction(model))
        self.preferred_width = 760
        self._model = model
        self._show = show
        self._controls: list[tuple[SheetChange, Answer, QAbstractButton]] = []
        self._verdict = column()
        self._problems = column(spacing=4)
        self.body.addLayout(self._verdict)
        self.add_scrolled(
            column(*self._conflicts(), *self._changes(), *self._newcomer(), *self._campaign(), STRETCH)
        )
        # Under the list, or its rows would move from under the mouse as problems come and go.
        self.body.addLayout(self._problems)
        if len(model.changes) > 1:
            self.footer.insertWidget(0, button("Accept all", partial(self._answer_all, "theirs")))
            self.footer.insertWidget(1, button("Reject all", partial(self._answer_all, "ours")))
        self.add_buttons("Import", self._apply)
        self._refresh()

    @staticmethod
    def _introduction(model: CharacterImport) -> str:
        campaign = f"“{model.workspace.campaign.info.name}”"
        if model.merge is None:
            return f"New to {campaign}."
        if not model.changes:
            return f"The file changes nothing on the sheet in {campaign}."
        if not model.merge.has_ancestor:
            return f"The sheet in {campaign} and the file have no known past in common, so this is all that differs."
        return f"Ticked changes come into {campaign}. What has happened to the sheet here stays."

    def _conflicts(self) -> list[Card]:
        conflicts = [one for one in self._model.changes if one.conflict]
        card = Card("Changed on both sides")
        for change in conflicts[:LONGEST_LIST]:
            group = QButtonGroup(card)
            block = column(paragraph(change.title, "strong"), spacing=4)
            for answer, text in change.options.items():
                choice = QRadioButton()
                group.addButton(choice)
                choice.clicked.connect(partial(self._answer, change, answer))
                self._controls.append((change, answer, choice))
                block.addLayout(
                    _beside(choice, f"{_SIDES[answer]}: {text}", change.flag if answer == "theirs" else "")
                )
                choice.setAccessibleName(f"{change.title}. {_SIDES[answer]}")
                choice.setAccessibleDescription(text)
            card.body.addLayout(block)
        return [card] if conflicts else []

    def _changes(self) -> list[Card]:
        cards = []
        plain = sorted((one for one in self._model.changes if not one.conflict), key=lambda one: not one.flag)
        for heading, changes in groupby(
            plain[:LONGEST_LIST], lambda one: _FLAGGED if one.flag else one.heading
        ):
            cards.append(card := Card(heading))
            card.body.setSpacing(2)
            for change in changes:
                tick = QCheckBox()
                tick.clicked.connect(partial(self._ticked, change, tick))
                self._controls.append((change, "theirs", tick))
                card.body.addLayout(_beside(tick, f"{change.title}: {change.text}", change.flag))
        if rest := plain[LONGEST_LIST:]:
            cards.append(
                listing("More, accepted or rejected all at once", [f"{o.title}: {o.text}" for o in rest])
            )
        return cards

    def _newcomer(self) -> list[Card]:
        brought = self._model.brought
        flagged = [f"⚠ {one.title}: {one.text}. {one.flag}." for one in brought if one.flag]
        cards = [listing(_FLAGGED, flagged)] if flagged else []
        told = {
            heading: " · ".join(f"{one.title}: {one.options['theirs']}" for one in held)
            for heading, held in groupby(brought, lambda one: one.heading)
            if heading not in ("History", OTHER)
        }
        return cards + [
            listing(heading, [text]) for heading, text in (told | self._model.glance).items() if text
        ]

    def _campaign(self) -> list[Card]:
        model = self._model
        cards = []
        for is_new, (heading, advice) in _OFFERS.items():
            if offers := [one for one in model.offers if one.is_new == is_new]:
                cards.append(card := Card(heading))
                card.body.setSpacing(2)
                card.body.addWidget(paragraph(advice, "muted"))
                for offer in offers[:LONGEST_LIST]:
                    tick = QCheckBox()
                    tick.setChecked(offer.entry.id in model.taken)
                    tick.clicked.connect(partial(self._offer_ticked, offer))
                    card.body.addLayout(_beside(tick, offer.text))
        if model.rules:
            cards.append(card := listing("House rules that differ in the file", model.rules))
            advice = "This campaign's rules stay, and the sheet is checked by them."
            card.body.insertWidget(
                0, paragraph(advice + (" Ask your GM for a newer pack." if model.for_player else ""), "muted")
            )
        return cards

    def _ticked(self, change: SheetChange, tick: QCheckBox, *_: object) -> None:
        self._answer(change, "theirs" if tick.isChecked() else "ours")

    def _answer(self, change: SheetChange, answer: Answer, *_: object) -> None:
        self._model.answers[change.part] = answer
        self._refresh()

    def _answer_all(self, answer: Answer) -> None:
        self._model.answer_all(answer)
        self._refresh()

    def _offer_ticked(self, offer: ImportRow, *_: object) -> None:
        self._model.taken ^= {offer.entry.id}
        self._refresh()

    def _refresh(self) -> None:
        model = self._model
        for change, answer, control in self._controls:
            control.setChecked(model.answers.get(change.part) == answer)
        clear(self._verdict)
        clear(self._problems)
        try:
            verdict = model.verdict()
        except Refusal as refusal:
            self.show_problem(str(refusal))
            allow(self.ok, str(refusal))
            return
        self.show_problem(model.unanswered)
        allow(self.ok, model.unanswered)
        badge = Badge("✓ Legal", "good") if verdict.legal else Badge("✗ Not legal", "harm")
        self._verdict.addLayout(row(badge, (paragraph(verdict.standing or verdict.summary, "strong"), 1)))
        problems = sorted(verdict.problems, key=lambda one: one.warning)
        for problem in problems[:MOST_PROBLEMS]:
            self._problems.addWidget(paragraph(problem.text, "warn" if problem.warning else "harm"))
        if len(problems) > MOST_PROBLEMS:
            self._problems.addWidget(
                paragraph(f"The sheet will show {len(problems) - MOST_PROBLEMS} more.", "muted")
            )

    def _apply(self) -> None:
        self._show(self._model.apply())
        toast(
            self.parentWidget() or self,
            f"{self._model.file.sheet.name} is imported. Undo takes it all back.",
            "good",
        )

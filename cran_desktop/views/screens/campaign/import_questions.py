"""The questions that an import asks before it goes ahead."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.exchange.spreadsheets.questions import Question
from cran_desktop.rules.core.formatting import counted
from cran_desktop.viewmodels.campaign.importer import Importer
from cran_desktop.views.kit import (
    STRETCH,
    BoundLine,
    Card,
    Pane,
    Pool,
    announce,
    column,
    combo,
    fill_combo,
    holder,
    label,
    row,
    scrolled,
    set_role,
)
from cran_desktop.views.kit.theme import scaled

_QUESTION_WIDTH = 760
_ANSWER_WIDTH = 300
_HEIGHT_WHILE_ASKING = 190
_HEIGHT_WHEN_ANSWERED = 76  # The notes and the bad cells need the room then.


class _QuestionLine(QWidget):
    """A question, beside the drop-down list or the field that answers it."""

    def __init__(self, importer: Importer) -> None:
        super().__init__()
        self._importer = importer
        self._question = Question("", "")
        self._text = label(wrap=True)
        self.choices = combo("")
        self.choices.activated.connect(lambda: self._answer(self.choices.currentData()))
        self.worth = BoundLine("", self._answer)
        self._unit = label(role="muted")
        self._answering = holder(row((self.choices, 1), (self.worth, 1), self._unit))
        self.setLayout(row((self._text, 100), self._answering, STRETCH, spacing=16))

    def _answer(self, answer: str) -> None:
        self._importer.answer(self._question, answer)

    @property
    def control(self) -> QWidget:
        return self.choices if self._question.choices else self.worth

    def show_question(self, question: Question) -> None:
        self._question = question
        self._text.setText(f"{question.text}\n⚠ {question.problem}" if question.problem else question.text)
        set_role(self._text, "strong" if question.is_open else "muted")
        self._text.setMaximumWidth(scaled(_QUESTION_WIDTH))
        self._answering.setFixedWidth(scaled(_ANSWER_WIDTH))
        self.control.setAccessibleName(question.text)
        self.choices.setVisible(bool(question.choices))
        self.worth.setVisible(not question.choices)
        self._unit.setText(question.base)
        self._unit.setVisible(bool(question.base))
        if question.choices:
            options = [(choice.label, choice.label) for choice in question.choices]
            if not question.answer:
                options.insert(0, ("", "Choose…" if question.is_open else "As you have set it"))
            fill_combo(self.choices, options, question.answer)
        else:
            self.worth.setPlaceholderText("such as 1.5" if question.base else "such as 0.1 or 1/20")
            self.worth.show_text(question.answer)


class QuestionsPane(Card, Pane[tuple[Question, ...]]):
    """The doubts about a table. An answered one stays, so that its answer can be changed.

    Its controls come before `following` in the tab order.
    """

    def __init__(self, importer: Importer) -> None:
        super().__init__("Questions")
        self._importer = importer
        self.following: QWidget = self
        self._column = column(spacing=6)
        self._area = scrolled(column(self._column, STRETCH))
        self.body.addWidget(self._area)
        self._lines = Pool(self._make_line)
        self._most_height = 0

    def _make_line(self, _: int) -> _QuestionLine:
        line = _QuestionLine(self._importer)
        self._column.addWidget(line)
        for control in (line.choices, line.worth):
            QWidget.setTabOrder(self.following, control)
            QWidget.setTabOrder(control, self.following)
        return line

    def redraw(self, state: tuple[Question, ...]) -> None:
        is_first = not self._lines.made
        lines = self._lines.show_for(state)
        for line, question in lines:
            line.show_question(question)
        still_open = [(line, question) for line, question in lines if question.is_open]
        asking = f"{counted(len(still_open), 'question')} to answer before importing"
        self.set_title(asking if still_open else "Your answers")
        self._most_height = scaled(_HEIGHT_WHILE_ASKING if still_open else _HEIGHT_WHEN_ANSWERED)
        self.setVisible(bool(state))
        self._fit_lines()
        if is_first and still_open:
            line, question = still_open[0]
            line.control.setFocus()
            announce(self, question.text)

    def _fit_lines(self) -> None:
        width = self.width() - scaled(48)
        heights = [
            max(line.heightForWidth(width), line.minimumSizeHint().height()) for line in self._lines.shown
        ]
        needed = sum(heights) + len(heights) * self._column.spacing()
        self._area.setFixedHeight(min(needed, self._most_height))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_lines()
        for line in self._lines.shown:
            if line.control.hasFocus():
                self._area.ensureWidgetVisible(line, 0, 0)

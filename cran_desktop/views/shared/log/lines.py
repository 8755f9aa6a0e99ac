"""Log lines as text that can be read, selected and copied."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPaintEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QTextBrowser

from cran_desktop.exchange.markdown import by_round
from cran_desktop.exchange.notes import NoteLine, read_line
from cran_desktop.rules.core.messages import Person, Span
from cran_desktop.rules.model.log import RenderedLine, StoredLogLine, Tone
from cran_desktop.views.kit import make_scroll_bar_opaque, tip_html
from cran_desktop.views.kit.bidi import LEFT_TO_RIGHT_MARK, has_right_to_left, in_reading_order, isolated
from cran_desktop.views.kit.theme import colour, colours, scaled

# A sum never breaks between a word and its number, after a sign, or before a dot or its result.
_UNBROKEN = re.compile(r"(?<=[^\W\d]) (?=[−+]?\d)|(?<=\d) (?=[A-Z]{2})|(?<=[−+=≤>→]) | (?=[·=≤>→])")
_NUMBERED = re.compile(r" (?=\d+$)")  # As in "Goblin 3".
_CLAUSE_END = re.compile(r"(?<=[·,;]) ")
_SHORT_CLAUSE = 30  # In characters. It fits on a row of the narrowest log.
_LINE_BREAK = "\u2028"  # Within a block.
_INKS = {"gm": "warn", "good": "good", "note": "party", "struck": "muted"}


class _Run(NamedTuple):
    """A stretch of text in one style. With no `ink`, it has the colour of its line."""

    text: str
    ink: str = ""
    bold: bool = False
    italic: bool = False
    struck: bool = False


class LogLines(QTextBrowser):
    """Lines of the log under their headings, scrolled to the latest. It stands on a card.

    `detail` is how much arithmetic shows: "none", "short" (without the terms of each sum) or "full". With "latest"
    only the last line has it, and the others as a tooltip.
    """

    def __init__(
        self,
        name: str,
        heading_of: Callable[[StoredLogLine], str] = by_round,
        pixels: int = 13,
        detail: str = "short",
    ) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setUndoRedoEnabled(False)
        # Qt then scrolls by moving what is painted, and paints only the new lines.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        make_scroll_bar_opaque(self)
        self.heading_of = heading_of
        self.pixels = pixels
        self.detail = detail
        self.lines: list[StoredLogLine] = []
        self._starts: list[int] = []
        self._look: object = None
        self._at_end = True
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._follow)
        bar.actionTriggered.connect(self._scrolled)

    def show_lines(self, lines: Sequence[StoredLogLine]) -> None:
        """Shows these lines. Only what differs from those already shown is laid out again."""
        look = (colours(), scaled(self.pixels), self.detail)
        if lines and look == self._look:
            self._drop_lines_before(lines[0])
        kept = _alike_at_start(self.lines, lines) if look == self._look else 0
        if kept == len(self.lines) == len(lines):
            return
        if self.detail == "latest":
            kept = max(0, kept - 1)  # That one may gain or lose its arithmetic.
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if kept < len(self._starts):
            cursor.setPosition(self._starts[kept], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
        self.lines = list(lines)
        self._starts = self._starts[:kept]
        self._look = look
        for at in range(kept, len(lines)):
            self._starts.append(cursor.position())
            self._write(cursor, lines[at], self.heading_of(lines[at - 1]) if at else "")
        cursor.endEditBlock()
        self._at_end = True
        self._follow()

    def set_detail(self, detail: str) -> None:
        if detail != self.detail:
            self.detail = detail
            self.show_lines(self.lines)

    def _drop_lines_before(self, first: StoredLogLine) -> None:
        """Makes a line that is shown the first, as when a long log moves on by a page."""
        at = next((at for at, one in enumerate(self.lines[:-1]) if one is first), 0)
        if not at:
            return
        end = self._starts[at + 1]
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        self._write(cursor, first, "")  # Again, now under its heading.
        cursor.endEditBlock()
        self.lines = self.lines[at:]
        self._starts = [0, *(start - end + cursor.position() for start in self._starts[at + 1 :])]

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._at_end = bar.sliderPosition() >= bar.maximum()

    def stay_at_top(self) -> None:
        """Scrolls to the first line, until the lines change."""
        self._at_end = False
        self.verticalScrollBar().setValue(0)

    def point_out(self, number: int) -> None:
        """Scrolls to the line with that number and selects it, if it is shown."""
        for at, written in enumerate(self.lines):
            if written.number == number:
                cursor = QTextCursor(self.document())
                cursor.setPosition(self._end_of(at))
                cursor.setPosition(self._starts[at], QTextCursor.MoveMode.KeepAnchor)
                self._at_end = False
                self.setTextCursor(cursor)
                below_top = self.cursorRect().top() - self.viewport().height() // 4
                self.verticalScrollBar().setValue(self.verticalScrollBar().value() + below_top)

    def _end_of(self, at: int) -> int:
        return self._starts[at + 1] if at + 1 < len(self._starts) else self.document().characterCount() - 1

    def _follow(self) -> None:
        if self._at_end:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _write(self, cursor: QTextCursor, written: StoredLogLine, heading_before: str) -> None:
        line = written.line
        heading = self.heading_of(written)
        if heading and heading != heading_before:
            self._block(
                cursor, [_Run(in_reading_order(heading).upper(), bold=True)], "accent", 0.85, above=16
            )
        marks = [_Run("Secret · ", ink="muted", italic=True)] if written.secret else []
        if line.tone == "note":
            marks.append(_Run("✎ "))
        if line.tone == "struck":
            marks.append(_Run("Corrected · ", ink="warn", italic=True))
        is_folded = self.detail == "latest" and written is not self.lines[-1]
        tip = tip_html(line.brief_detail) if is_folded and line.detail else ""
        self._block(cursor, marks + _runs(line), _INKS.get(line.tone, "text"), 1, 5 if is_folded else 9, tip)
        if line.detail and self.detail != "none" and not is_folded:
            detail = in_reading_order(line.detail if self.detail == "full" else line.brief_detail)
            self._block(cursor, [_Run(_with_tidy_breaks(detail))], "muted", 0.92, above=1)

    def _block(
        self, cursor: QTextCursor, runs: list[_Run], ink: str, size: float, above: int, tip: str = ""
    ) -> None:
        if cursor.position():
            spacing = QTextBlockFormat()
            spacing.setTopMargin(scaled(above * self.pixels / 13))
            cursor.insertBlock(spacing)
        else:
            cursor.setBlockFormat(QTextBlockFormat())
        pixels = scaled(self.pixels * size)
        for run in runs:
            style = _style(getattr(colours(), run.ink or ink), pixels, run.bold, run.italic, run.struck, tip)
            text = _NUMBERED.sub("\xa0", run.text) if run.bold else run.text
            cursor.insertText(text.replace("\n", _LINE_BREAK), style)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour("card"))
        super().paintEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and getattr(self, "lines", None):
            self.show_lines(self.lines)


def _with_tidy_breaks(arithmetic: str) -> str:
    """The arithmetic with no-break spaces, so that it wraps between its steps where it can."""
    return " ".join(
        clause.replace(" ", "\xa0") if len(clause) <= _SHORT_CLAUSE else _UNBROKEN.sub("\xa0", clause)
        for clause in _CLAUSE_END.split(arithmetic)
    )


def _alike_at_start(old: Sequence[StoredLogLine], new: Sequence[StoredLogLine]) -> int:
    for at, (one, other) in enumerate(zip(old, new, strict=False)):
        if one is not other and one != other:
            return at
    return min(len(old), len(new))


@lru_cache(maxsize=64)
def _style(ink: str, pixels: int, bold: bool, italic: bool, struck: bool, tip: str) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(QColor(ink))
    style.setProperty(QTextFormat.Property.FontPixelSize, pixels)
    style.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    style.setFontItalic(italic)
    style.setFontStrikeOut(struck)
    style.setToolTip(tip)
    return style


def sentence(line: RenderedLine) -> str:
    """A line as HTML, with names in bold and the damage of a blow in the colour of harm."""
    return "".join(map(_as_html, _runs(line))).replace("\n", "<br>")


def _as_html(run: _Run) -> str:
    text = escape(run.text)
    if run.struck:
        text = f"<s>{text}</s>"
    if run.ink:
        return f'<b style="color:{getattr(colours(), run.ink)}">{text}</b>'
    for tag, applies in (("b", run.bold), ("i", run.italic), ("s", run.struck)):
        text = f"<{tag}>{text}</{tag}>" if applies else text
    return text


def _runs(line: RenderedLine) -> list[_Run]:
    if line.tone == "note":
        runs = _note_runs(line.text)
    else:
        runs = [_marked(span, line.tone) for span in line.spans() if span.text]
    if not any(has_right_to_left(run.text) for run in runs):
        return runs
    marked = [run._replace(text=run.text.replace("\n", f"\n{LEFT_TO_RIGHT_MARK}")) for run in runs]
    return [_Run(LEFT_TO_RIGHT_MARK), *marked]


def _note_runs(note: str) -> list[_Run]:
    """A note with its bold, italic and struck words. A line that is more than those stays as it was typed."""
    runs = []
    for typed in note.split("\n"):
        line = read_line(typed)
        if line == NoteLine(line.runs):
            runs += [
                _Run(one.text, "", *(style in one.styles for style in ("strong", "em", "s")))
                for one in line.runs
            ]
        else:
            runs.append(_Run(typed))
        runs.append(_Run("\n"))
    del runs[-1]
    return runs if runs[1:] else [one._replace(text=isolated(one.text)) for one in runs]


def _marked(span: Span, tone: Tone) -> _Run:
    # Only a line of format 1 has names in what seem to be fixed words.
    text = in_reading_order(span.text) if span.argument is None else isolated(span.text)
    if span.role == "damage" and tone == "harm":
        return _Run(text, ink="harm", bold=True)
    return _Run(text, bold=isinstance(span.argument, Person), struck=tone == "struck")

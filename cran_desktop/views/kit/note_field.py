"""A field for a note, which is formatted as it is typed. Marks show only on the line that the cursor is in."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QSyntaxHighlighter,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from cran_desktop.exchange.notes import NoteLine, read_line
from cran_desktop.viewmodels.shared.note_marks import Typed, with_next_item, with_opening, with_style
from cran_desktop.views.kit.autosave import Commit
from cran_desktop.views.kit.buttons import menu_button
from cran_desktop.views.kit.keys import ENTER, held_keys
from cran_desktop.views.kit.painting import smooth_painter
from cran_desktop.views.kit.styled_text import char_format, qt_length
from cran_desktop.views.kit.text_fields import BoundText
from cran_desktop.views.kit.theme import colour, look, scaled

_SIGNS = re.compile(r"(?P<quote>(?:\s*> ?)*)\s*\S*\s*")
_HEADING_PIXELS = {1: 18, 2: 15}
_Commands = dict[str, tuple[str, Callable[[Typed], Typed]]]
_STYLES: _Commands = {
    "Bold": ("Ctrl+B", partial(with_style, style="strong")),
    "Italic": ("Ctrl+I", partial(with_style, style="em")),
    "Struck out": ("Ctrl+Shift+X", partial(with_style, style="s")),
}
_OPENINGS: _Commands = {
    "Heading": ("Ctrl+E", partial(with_opening, kind="heading")),
    "List": ("Ctrl+U", partial(with_opening, kind="list")),
    "Numbered list": ("Ctrl+Shift+U", partial(with_opening, kind="numbers")),
    "Quote": ("Ctrl+Shift+E", partial(with_opening, kind="quote")),
}


class _Styler(QSyntaxHighlighter):
    """Styles each line. The `open_block` shows its marks, faintly; the others hide them."""

    # A cursor follows every edit. A block that was kept would point at freed memory once its line is gone.
    open_at = QTextCursor()

    @property
    def open_block(self) -> QTextBlock:
        return self.open_at.block()

    def highlightBlock(self, text: str) -> None:
        line = read_line(text)
        is_open = self.currentBlock() == self.open_block
        mark = QTextCharFormat()
        mark.setForeground(colour("muted") if is_open else Qt.GlobalColor.transparent)
        self.setFormat(0, qt_length(text), mark)
        if not line.runs:
            return
        # A list or a quote keeps the room of its sign. The field paints a bar for a quote's, and a dot for a star.
        signs = _SIGNS.match(text)
        assert signs
        opening = signs.end() if line.marker else signs.end("quote")
        if line.marker:
            sign = QTextCharFormat(mark)
            sign.setFontWordSpacing(scaled(3))
            if line.marker != "•":
                sign.setForeground(colour("accent"))
            self.setFormat(signs.end("quote"), opening - signs.end("quote"), sign)
        if not is_open:
            mark.setProperty(QTextFormat.Property.FontPixelSize, 1)
            mark.setFontLetterSpacing(1)
            self.setFormat(opening, qt_length(text), mark)
        read = 0
        place = 0
        for run in line.runs:
            place += qt_length(text[read : run.start])
            read = run.start
            styled = char_format((*run.styles, "strong") if line.heading else run.styles)
            if line.heading in _HEADING_PIXELS:
                styled.setProperty(QTextFormat.Property.FontPixelSize, scaled(_HEADING_PIXELS[line.heading]))
            self.setFormat(place, qt_length(run.text), styled)


class NoteField(BoundText):
    """A note that saves itself. Its text is Markdown, which its keys and its menu write."""

    def __init__(self, name: str, commit: Commit, placeholder: str = "") -> None:
        super().__init__(name, commit, placeholder)
        self._styler = _Styler(self.document())
        self._look = look()
        self.cursorPositionChanged.connect(self._follow_cursor)
        _add_commands(self, _STYLES | _OPENINGS, self._format)

    def fill_menu(self, menu: QMenu) -> None:
        menu.addActions(self.actions())

    def _format(self, change: Callable[[Typed], Typed]) -> None:
        self.setFocus()
        self._become(change(self._typed()))

    def _typed(self) -> Typed:
        cursor = self.textCursor()
        return _typed(self.toPlainText(), cursor.selectionStart(), cursor.selectionEnd())

    def _become(self, typed: Typed) -> None:
        """Replaces only what differs, so that the field does not scroll."""
        old = self.toPlainText()
        head = _alike_for(old, typed.text)
        tail = _alike_for(old[head:][::-1], typed.text[head:][::-1])
        self.select(head, len(old) - tail)
        self.insertPlainText(typed.text[head : len(typed.text) - tail])
        self.select(typed.start, typed.end)

    def _follow_cursor(self) -> None:
        before = self._styler.open_block
        self._styler.open_at = self.textCursor() if self.hasFocus() else QTextCursor()
        now = self._styler.open_block
        if now != before:
            for block in (before, now):
                if block.isValid():
                    self._styler.rehighlightBlock(block)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # A click must first find its place in the text as it was seen.
        if event.reason() != Qt.FocusReason.MouseFocusReason:
            self._follow_cursor()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._follow_cursor()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.PaletteChange) and self._look != look():
            self._look = look()
            self._styler.rehighlight()

    def event(self, event: QEvent) -> bool:
        # Its keys come before the screen's, and before what some desktops do with them in any field.
        if isinstance(event, QKeyEvent) and event.type() in (
            QEvent.Type.ShortcutOverride,
            QEvent.Type.KeyPress,
        ):
            pressed = QKeySequence(event.keyCombination())
            if action := next((one for one in self.actions() if one.shortcut() == pressed), None):
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    action.trigger()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in ENTER and not held_keys(event)
        if is_enter and (typed := with_next_item(self._typed())):
            self._become(typed)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addSeparator()
        self.fill_menu(menu)
        menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        block = self.firstVisibleBlock()
        with smooth_painter(self.viewport()) as painter:
            while block.isValid():
                room = self.blockBoundingGeometry(block).translated(self.contentOffset())
                if room.top() > self.viewport().height():
                    break
                if block != self._styler.open_block:
                    self._paint_signs(painter, block, read_line(block.text()), room)
                block = block.next()

    def _paint_signs(self, painter: QPainter, block: QTextBlock, line: NoteLine, room: QRectF) -> None:
        margin = self.document().documentMargin()
        if line.is_rule:
            painter.fillRect(
                QRectF(margin, room.center().y(), room.width() - 2 * margin, 1), colour("outline")
            )
        if line.quoted:
            painter.fillRect(QRectF(0, room.top(), scaled(3), room.height()), colour("accent"))
        if line.marker == "•":
            cursor = QTextCursor(block)
            cursor.setPosition(block.position() + block.text().index("*"))
            painter.setBrush(colour("accent"))
            painter.drawEllipse(self.cursorRect(cursor).center() + QPoint(scaled(3), 1), scaled(2), scaled(2))


def add_style_keys(line: QLineEdit) -> None:
    """Gives a note of one line the keys for bold, italic and struck out."""

    def restyle(change: Callable[[Typed], Typed]) -> None:
        ends = (
            (line.selectionStart(), line.selectionEnd())
            if line.hasSelectedText()
            else [line.cursorPosition()] * 2
        )
        text, start, end = change(_typed(line.text(), *ends))
        line.selectAll()
        line.insert(text)
        line.setSelection(qt_length(text[:start]), qt_length(text[start:end]))

    _add_commands(line, _STYLES, restyle)


def _add_commands(
    field: QWidget, commands: _Commands, run: Callable[[Callable[[Typed], Typed]], None]
) -> None:
    for text, (keys, change) in commands.items():
        action = QAction(text, field, shortcut=QKeySequence(keys))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(partial(run, change))
        field.addAction(action)


def _typed(text: str, *ends: int) -> Typed:
    """A field's text and selection, from the ends as Qt counts them."""
    units = text.encode("utf-16-le", "surrogatepass")
    return Typed(text, *(len(units[: 2 * end].decode("utf-16-le", "surrogatepass")) for end in ends))


def _alike_for(one: str, other: str) -> int:
    """How many letters two texts begin with alike."""
    differing = (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))


def format_button(field: Callable[[], NoteField]) -> QWidget:
    """The button whose menu formats a note."""
    tip = "Bold, headings and lists. A note is Markdown, so its marks can also be typed."
    return menu_button("Format", lambda menu: field().fill_menu(menu), flat=True, tip=tip)

"""A note laid out for reading."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetricsF, QTextBlockFormat, QTextCursor, QTextDocument, QTextFormat

from cran_desktop.exchange.notes import NoteLine
from cran_desktop.views.kit.styled_text import char_format

_HEADING_SIZES = {1: 1.5, 2: 1.15}


def fill_with_note(
    document: QTextDocument, lines: Iterable[NoteLine], ink: QColor, accent: QColor, leading: int = 100
) -> None:
    """Puts the note in the document, with all its measures from that document's font. `leading` is in percent."""
    document.clear()
    pixels = document.defaultFont().pixelSize()
    metrics = QFontMetricsF(document.defaultFont())
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    spaced = False
    for line in lines:
        if line.is_blank:
            spaced = True
            continue
        block = QTextBlockFormat()
        block.setLineHeight(leading, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        marker = f"{line.marker}  " if line.marker else ""
        block.setTextIndent(-metrics.horizontalAdvance(marker))
        block.setLeftMargin(pixels * (line.indent + line.quoted) - block.textIndent())
        if line.is_rule:
            block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            marker = "•  •  •"
        if cursor.atStart():
            cursor.setBlockFormat(block)
        else:
            block.setTopMargin(pixels * (0.8 if spaced or line.heading else 0.25))
            cursor.insertBlock(block)
        spaced = False
        sign = char_format(())
        sign.setForeground(accent)
        cursor.insertText(marker, sign)
        for run in line.runs:
            styled = char_format((*run.styles, "strong") if line.heading else run.styles)
            styled.setFontItalic(styled.fontItalic() != line.quoted)
            styled.setForeground(accent if line.heading in _HEADING_SIZES else ink)
            styled.setProperty(
                QTextFormat.Property.FontPixelSize, round(pixels * _HEADING_SIZES.get(line.heading, 1))
            )
            cursor.insertText(run.text, styled)
    cursor.endEditBlock()

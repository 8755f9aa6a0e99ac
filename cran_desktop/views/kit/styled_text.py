"""A note's styles as Qt's formats."""

from collections.abc import Collection

from PySide6.QtGui import QFont, QTextCharFormat

from cran_desktop.exchange.notes import Style


def qt_length(text: str) -> int:
    """A text's length as Qt counts it, where an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def char_format(styles: Collection[Style]) -> QTextCharFormat:
    """A format that sets these styles, and leaves the rest of the font as it is."""
    made = QTextCharFormat()
    if "strong" in styles:
        # The font has no bold italic, and Qt makes one only from Bold up.
        made.setFontWeight(QFont.Weight.Bold if "em" in styles else QFont.Weight.DemiBold)
    if "em" in styles:
        made.setFontItalic(True)
    if "s" in styles:
        made.setFontStrikeOut(True)
    return made

"""One page of the manual, set for reading."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QPixmap,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from cran_desktop.viewmodels.shell.manual import MANUAL, page_text
from cran_desktop.views.kit.theme import colour, font, scaled

_HEADING_PIXELS = {1: 24, 2: 18}
_WIDEST_TEXT = 820


class ManualPage(QTextBrowser):
    """A page of the manual, whose file is `name`. Links are only reported, as `anchorClicked`."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page of the manual")
        self.name = ""
        self._document: QTextDocument | None = None

    def show_page(self, name: str, anchor: str = "") -> None:
        self.name = name
        document = QTextDocument(self)
        document.setDefaultFont(font(14))
        document.setDocumentMargin(scaled(18))
        document.setMarkdown(page_text(name))
        block = document.begin()
        while block.isValid():
            _style_block(block)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        # Qt deletes only the first document, and would keep each later page with its pictures.
        if self._document:
            self._document.deleteLater()
        self._document = document
        self.setDocument(document)
        self._fit()
        self.scrollToAnchor(anchor)

    def _fit(self) -> None:
        """Keeps lines short enough to read, and pictures no wider than the text."""
        width = min(self.viewport().width(), scaled(_WIDEST_TEXT))
        self.setLineWrapMode(QTextBrowser.LineWrapMode.FixedPixelWidth)
        self.setLineWrapColumnOrWidth(width)
        document = self.document()
        ratio = self.devicePixelRatioF()
        for text_format in document.allFormats():
            if name := text_format.isImageFormat() and text_format.toImageFormat().name():
                picture = QImage(MANUAL / name)
                room = min(picture.width(), width - 2 * document.documentMargin() - 4)
                picture = picture.scaledToWidth(int(room * ratio), Qt.TransformationMode.SmoothTransformation)
                picture.setDevicePixelRatio(ratio)
                document.addResource(
                    QTextDocument.ResourceType.ImageResource, QUrl(name), QPixmap.fromImage(picture)
                )
        document.markContentsDirty(0, document.characterCount())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()


def anchor_of(heading: str) -> str:
    """A heading's anchor as GitHub names it, so that a link works both there and here."""
    return "-".join(re.sub(r"[^\w -]", "", heading.lower()).split())


def _style_block(block: QTextBlock) -> None:
    cursor = QTextCursor(block)
    spacing = block.blockFormat()
    level = spacing.headingLevel()
    is_code = spacing.hasProperty(QTextFormat.Property.BlockCodeFence)
    if not (cursor.currentTable() or is_code):
        above = 2 if block.textList() else 6
        spacing.setTopMargin(scaled(20 if level > 1 else above))
        spacing.setBottomMargin(scaled(3 if block.textList() else 8))
    if is_code:
        spacing.setBackground(colour("raised"))
        spacing.setNonBreakableLines(False)
    cursor.setBlockFormat(spacing)
    if level:
        heading = QTextCharFormat()
        heading.setFont(font(_HEADING_PIXELS.get(level, 15), bold=True))
        heading.setAnchor(True)
        heading.setAnchorNames([anchor_of(block.text())])
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(heading)


def _style_table(table: QTextTable) -> None:
    style = table.format()
    style.setBorderCollapse(True)
    style.setBorder(1)
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    style.setBorderBrush(colour("border"))
    style.setCellPadding(scaled(6))
    style.setTopMargin(scaled(4))
    style.setBottomMargin(scaled(10))
    table.setFormat(style)
    for index in range(table.columns()):
        cell = table.cellAt(0, index)
        shading = cell.format()
        shading.setBackground(colour("raised"))
        cell.setFormat(shading)
        cursor = cell.firstCursorPosition()
        alignment = cursor.blockFormat()
        alignment.setAlignment(Qt.AlignmentFlag.AlignLeft)
        cursor.setBlockFormat(alignment)

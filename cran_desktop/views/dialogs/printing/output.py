"""Sending documents to a PDF file or a printer."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from cran_desktop.exchange.files.documents import write_atomically
from cran_desktop.exchange.interface.document import Document
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.views.dialogs.printing.pages import PrintedPage, pages_of

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_LETTER_LIST = re.compile(rb"(?<=> )\[(?:<[0-9A-F]{4}> ?)+\]")
_UNUSUAL_LETTER = re.compile(rb"<(0009|00A0|2F[0-9A-D][0-9A-F])>")


def size_of(paper: str) -> QSizeF:
    """The paper's size in points."""
    return QPageSize.size(PAPERS[paper], QPageSize.Unit.Point)


def paginate(documents: Sequence[Document], size: QSizeF) -> list[PrintedPage]:
    """The pages of all the documents, each beginning on a new one."""
    return [page for document in documents for page in pages_of(document, size)]


def paint_pages(device: QPagedPaintDevice, pages: Sequence[PrintedPage]) -> None:
    """Paints the pages on a printer or PDF, whose origin must be the paper's corner."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer did not accept the job. Check that it is on, or save a PDF instead.")
    try:
        for number, page in enumerate(pages):
            if number:
                device.newPage()
            page.paint(painter, page.size.width() * device.logicalDpiX() / 72)
    finally:
        painter.end()


def _with_usual_letters(pdf: bytes) -> bytes:
    """The PDF mended so that text is found and copied as it was typed.

    Qt says that a glyph stands for the lowest code that has it: a tab for the space, and a dictionary radical for
    many Chinese letters. Each code keeps its length, and so the file's offsets hold.
    """

    def usual(code: re.Match[bytes]) -> bytes:
        letter = unicodedata.normalize("NFKC", chr(int(code[1], 16))).replace("\t", " ")
        return b"<%04X>" % ord(letter)

    return _LETTER_LIST.sub(lambda letters: _UNUSUAL_LETTER.sub(usual, letters[0]), pdf)


def write_pdf(path: Path, documents: Sequence[Document], paper: str = "A4") -> int:
    """Writes a PDF, and returns its number of pages. It needs a QGuiApplication. Raises Refusal if it fails."""
    pages = paginate(documents, size_of(paper))
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(", ".join(document.title or "Character sheet" for document in documents))
    writer.setCreator("CRAN Desktop")
    paint_pages(writer, pages)
    write_atomically(path, _with_usual_letters(bytes(buffer.data().data())))
    return len(pages)

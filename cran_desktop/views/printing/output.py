"""Sending documents to a PDF file or a printer."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from cran_desktop.exchange.documents import write_atomically
from cran_desktop.exchange.paper.document import Document
from cran_desktop.rules.errors import Refusal
from cran_desktop.views.printing.pages import Page, pages_of

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_LETTER_COUNTRIES = ("US", "CA", "MX", "BZ", "CL", "CO", "CR", "GT", "NI", "PA", "PH", "PR", "SV", "VE")


def usual_paper() -> str:
    return "Letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES else "A4"


def size_of(paper: str) -> QSizeF:
    return QPageSize.size(PAPERS[paper], QPageSize.Unit.Point)


def paginate(documents: Sequence[Document], size: QSizeF) -> list[Page]:
    return [page for document in documents for page in pages_of(document, size)]


def paint_pages(device: QPagedPaintDevice, pages: Sequence[Page]) -> None:
    """The device's origin must be the paper's corner."""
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


def write_pdf(path: Path, documents: Sequence[Document], paper: str = "A4") -> int:
    """Needs a QGuiApplication. Returns the number of pages; raises Refusal if the file cannot be written."""
    pages, buffer = paginate(documents, size_of(paper)), QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(", ".join(document.title or "Character sheet" for document in documents))
    writer.setCreator("CRAN Desktop")
    paint_pages(writer, pages)
    write_atomically(path, bytes(buffer.data().data()))
    return len(pages)

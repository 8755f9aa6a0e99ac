"""Printing through the system's own dialog."""

from collections.abc import Sequence

from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from cran_desktop.exchange.interface.document import Document
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.views.dialogs.printing.output import PAPERS, paginate, paint_pages
from cran_desktop.views.dialogs.printing.pages import PrintedPage


def _wanted(printer: QPrinter, pages: Sequence[PrintedPage]) -> list[PrintedPage]:
    """The pages to send. Qt leaves the range, the order and on some systems the copies to the app."""
    ranges = printer.pageRanges()
    chosen = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
    if not chosen:
        raise Refusal(
            f"Nothing was printed: the pages asked for are past the {counted(len(pages), 'page')} here."
        )
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        chosen.reverse()
    return chosen * (1 if printer.supportsMultipleCopies() else printer.copyCount())


def ask_and_print(parent: QWidget, name: str, documents: Sequence[Document], paper: str) -> int:
    """Shows the system's dialog and prints. Returns the number of pages sent, which is 0 if it is cancelled."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(name)
    printer.setPageSize(QPageSize(PAPERS[paper]))
    dialog = QPrintDialog(printer, parent)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return 0
    printer.setFullPage(True)
    # The dialog may have changed the paper.
    pages = _wanted(
        printer, paginate(documents, printer.pageLayout().fullRect(QPageLayout.Unit.Point).size())
    )
    paint_pages(printer, pages)
    return len(pages)

"""The whole sheet that a template would make, as it prints."""

from cran_desktop.exchange.interface.document import Document
from cran_desktop.views.dialogs.printing.output import paginate, size_of
from cran_desktop.views.dialogs.printing.preview import PAGE_WIDTH, Preview
from cran_desktop.views.kit import Card, Pane


class PaperPreview(Card, Pane[Document | None]):
    """A card with a document's pages on a kind of `paper`."""

    def __init__(self, paper: str) -> None:
        super().__init__("The whole sheet")
        self._paper_size = size_of(paper)
        self.preview = Preview()
        self.preview.set_zoom(PAGE_WIDTH)
        self.body.addWidget(self.preview)

    def redraw(self, state: Document | None) -> None:
        self.preview.clear()
        self.preview.add_pages(paginate([state] if state else [], self._paper_size))

"""Scuffle's widgets: a sheet, which is the one thing that a system must draw itself."""

from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.interface.sheet import SheetView
from cran_desktop.views.interface.system import SystemViews
from cran_desktop.views.kit import Card, RecordForm, column
from cran_desktop.views.shared.sheet.header import SheetHeader
from tests.toy.rules import Brawler, Prop


class BrawlerView(SheetView):
    """The shared header, over a form that is made from the sheet's FieldSpecs."""

    def __init__(self, workspace, preferences):
        super().__init__()
        self.model = SheetModel(workspace)
        self.header = SheetHeader(self.model)
        self._form = RecordForm(
            Brawler,
            choices=lambda kind: [(one.id, one.name) for one in workspace.campaign.offered(Prop)],
            only=("brawn", "grit", "prop", "knocks", "notes"),
            commit=self.model.set_field,
        )
        card = Card("Numbers")
        card.body.addWidget(self._form)
        self.setLayout(column(self.header, (card, 1)))

    def refresh(self):
        super().refresh()
        self._form.show_record(self.model.sheet)


TOY_VIEWS = SystemViews(sheet=BrawlerView)

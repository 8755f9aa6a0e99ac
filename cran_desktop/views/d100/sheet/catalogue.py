"""Taking or buying things from the campaign's lists."""

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.d100.sheet.catalogue import D100Catalogue
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.shared.sheet.catalogue import BaseGearDialog


class GearDialog(BaseGearDialog):
    """The campaign's gear."""

    def __init__(self, parent: QWidget, model: D100Sheet) -> None:
        super().__init__(parent, D100Catalogue(model))
        self.add_buttons("Done", cancel_text="")
        self.refresh()

"""The base of the view-models of a sheet's cards and pages."""

from typing import Generic

from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.sheet import SheetModel


class SheetPart(Generic[S]):
    """The view-model of one card, page or dialog of whichever sheet is open.

    A subclass adds `state()`, which is all that its pane shows, and the verbs of that pane. Each verb is one undo step.
    """

    def __init__(self, model: SheetModel[S]) -> None:
        self.model = model

    @property
    def campaign(self) -> Campaign:
        return self.model.campaign

    @property
    def sheet(self) -> S:
        return self.model.sheet

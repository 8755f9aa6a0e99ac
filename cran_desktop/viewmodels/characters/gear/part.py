"""The base of the view-models that deal in a sheet's gear."""

from typing import Any

from cran_desktop.rules.gear.deals import Dealer
from cran_desktop.rules.interface.gear_hooks import GearHooks
from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.workspace import Workspace


def dealer_of(workspace: Workspace) -> Dealer[Any]:
    """What makes the deals of a campaign, whose system must have gear."""
    assert workspace.system.gear
    return Dealer(workspace.campaign, workspace.system.gear, new_stamp)


class GearPart(SheetPart[S]):
    """A part of a sheet, with the rules for its gear."""

    @property
    def dealer(self) -> Dealer[S]:
        return dealer_of(self.model.workspace)

    @property
    def hooks(self) -> GearHooks[S]:
        return self.dealer.hooks

"""The party's stash and a fight's treasure: sheets that hold only gear and money, and are stored when first used."""

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.workspace import Workspace

STASH = "party-stash"  # Its id, in every campaign.
_OF_A_FIGHT = "-treasure"


def stash_of(workspace: Workspace) -> Sheet:
    empty: Sheet = workspace.system.sheet_type(id=STASH, name="Party stash", role="stash")
    return workspace.find(Sheet, STASH) or empty


def treasure_id(fight: Fight) -> str:
    return fight.id + _OF_A_FIGHT


def treasure_of(workspace: Workspace, fight: Fight) -> Sheet:
    key = treasure_id(fight)
    empty: Sheet = workspace.system.sheet_type(id=key, name="Treasure", role="treasure")
    return workspace.find(Sheet, key) or empty


def place_of(sheet: Sheet) -> ScreenLink:
    """Where a sheet is shown. A treasure is with its fight."""
    if sheet.role == "treasure":
        return ScreenLink("fight", sheet.id.removesuffix(_OF_A_FIGHT))
    return ScreenLink("characters", sheet.id)


def takers(workspace: Workspace) -> list[Sheet]:
    """All who keep things for the party: its members, their companions and, in the GM's library, the stash."""
    stash = [] if workspace.campaign.info.for_player else [stash_of(workspace)]
    return [*workspace.sheets("party"), *workspace.sheets("companion"), *stash]


class HoardModel(SheetModel[Sheet]):
    """The stash or a treasure as the open sheet, whether or not it is stored yet."""

    def __init__(self, workspace: Workspace, hoard: Sheet) -> None:
        super().__init__(workspace, hoard.id)
        self._empty = hoard.but(items=(), money=0, history=())

    @property
    def sheet(self) -> Sheet:
        return self.workspace.find(Sheet, self.id) or self._empty

    @property
    def place(self) -> ScreenLink:
        return place_of(self._empty)

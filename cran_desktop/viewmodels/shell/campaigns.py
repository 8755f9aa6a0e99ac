"""The campaigns of a library, and which of them is open."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from cran_desktop.exchange.files.starters import bare_records, starter_records
from cran_desktop.exchange.maps.pictures import PictureFile
from cran_desktop.exchange.starter_updates.pieces import pieces_of, receipt_with
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import free_name
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.rules.model.records import Entry, Portrait, Record
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.starter_receipt import StarterReceipt
from cran_desktop.rules.model.writings import GmNotes, Handout
from cran_desktop.storage.failures import LibraryFailure, LibraryLost
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.workspace import Workspace


class Campaigns(QObject):
    """A library's campaigns, and the `workspace` of the open one, which is None while there is no campaign."""

    switching = Signal()  # The last chance to write to the workspace that is about to close.
    switched = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.workspace: Workspace | None = None
        self.open_latest()

    def listed(self, deleted: bool = False) -> list[CampaignInfo]:
        """The campaigns in use, or the deleted ones: the open one first, then those most lately opened."""
        found = [one.info for one in self.library.campaigns() if one.deleted == deleted]
        open_id = self.workspace.id if self.workspace else None
        return sorted(found, key=lambda info: info.id != open_id)

    def open_latest(self) -> None:
        self._switch_to(next(iter(self.listed()), None))

    def reload(self) -> None:
        """Goes on with whatever library is now in the file, and with the same campaign if that has it."""
        self.library.reopen()
        if self.workspace:
            self.workspace.close()
        listed = self.listed()
        last_opened = next((one.info for one in self.library.campaigns() if not one.deleted), None)
        if listed and listed[0] != last_opened:
            self.open(listed[0])  # Or the next start would open the one that the file names.
        else:
            self.open_latest()

    def open(self, info: CampaignInfo) -> Workspace:
        """Switches to a campaign, and brings it back if it was deleted."""
        try:
            self.library.mark_opened(info.id)
        except LibraryLost:
            raise
        except LibraryFailure:
            pass  # It can still be read and exported. The first change will say why it cannot be saved.
        self._switch_to(info)
        assert self.workspace
        return self.workspace

    def _switch_to(self, info: CampaignInfo | None) -> None:
        self.switching.emit()
        opened = Workspace(self.library, info) if info else None
        if self.workspace:
            self.workspace.close()
        self.workspace = opened
        self.switched.emit()

    def add(
        self,
        info: CampaignInfo,
        content: Sequence[Record],
        lines: Sequence[StoredLogLine] = (),
        pictures: Sequence[PictureFile] = (),
    ) -> Workspace:
        """Stores a new campaign, and opens it."""
        self.library.add_campaign(info, content, lines, pictures)
        return self.open(info)

    def start(
        self, system: RuleSystem[Any], name: str = "", bare: bool = False, party: bool = True
    ) -> Workspace:
        """A new campaign from the starter, with or without its ready `party`, or from the bare rules."""
        info, *content = bare_records(system) if bare else starter_records(system, new_id, party)
        assert isinstance(info, CampaignInfo)
        if not bare:
            content.append(receipt_with(system, StarterReceipt(), pieces_of(content).values()))
        return self.add(replace(info, id=new_id(), name=name.strip() or self.unused_name(info.name)), content)

    def copy(self, original: CampaignInfo, name: str) -> Workspace:
        """A new campaign with all that the original has, but for its evenings, log and undo history."""
        self.switching.emit()
        source = Workspace(self.library, original)
        shelves: tuple[type[Record], ...] = (
            Entry,
            Sheet,
            Portrait,
            GroundMap,
            Fight,
            GmNotes,
            Handout,
            StarterReceipt,
        )
        content = [record for shelf in shelves for record in source.everything(shelf)]
        info = replace(
            source.campaign.info, id=new_id(), name=name.strip() or self.unused_name(original.name)
        )
        return self.add(replace(info, evening=1, for_player=False, known_as="", home="", packed=0), content)

    def rename(self, name: str) -> None:
        assert self.workspace
        with self.workspace.step(
            message("undo.campaign.rename", "renaming the campaign"), ScreenLink()
        ) as step:
            step.put(replace(self.workspace.campaign.info, name=name.strip()))

    def delete(self, info: CampaignInfo) -> None:
        self.library.mark_deleted(info.id)
        if self.workspace and self.workspace.id == info.id:
            self.open_latest()

    def unused_name(self, name: str) -> str:
        """The name, with a number if a campaign already has it."""
        return free_name(name, {info.name for info in self.listed()})

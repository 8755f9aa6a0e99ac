"""Opening files in the window, one after another, from wherever they came."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from cran_desktop.exchange.files import pack as packs
from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.pack import Pack
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files import incoming_files
from cran_desktop.viewmodels.files.character_import import CharacterImport
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.dialogs.files.import_dialog import CharacterImportDialog
from cran_desktop.views.dialogs.files.notices import Notice
from cran_desktop.views.kit import busy, combo, fill_combo, flush_typing, toast
from cran_desktop.views.shared.window import AppWindow

Task = Callable[[], Notice | None]
WAIT_MS = 200


class Opener(QObject):
    """A task deals with a file, or returns the dialog that asks about it. The next waits until that is closed."""

    def __init__(self, window: AppWindow) -> None:
        super().__init__(window)
        self._window = window
        self._campaigns = window.campaigns
        self._tasks: deque[Task] = deque()
        self._asking = False

    def open(self, paths: Iterable[Path]) -> None:
        # Packs go first, since the characters that came with them belong in their campaigns.
        ordered = sorted(paths, key=lambda path: path.suffix.lower() != packs.SUFFIX)
        self._tasks.extend(partial(self._file, path) for path in ordered)
        # Not at once: whoever dropped the files waits for the drop to end, and a new window is still to be placed.
        QTimer.singleShot(0, self, self._go_on)

    def _go_on(self) -> None:
        while self._tasks and not self._asking:
            if QApplication.activeModalWidget():
                QTimer.singleShot(WAIT_MS, self, self._go_on)
                return
            flush_typing()
            try:
                with busy():
                    dialog = self._tasks.popleft()()
            except Refusal as refusal:
                dialog = self._telling("The file cannot be opened", f"{refusal}\n\nNothing has changed.")
            if dialog:
                self._asking = True
                dialog.finished.connect(self._answered)
                dialog.open()

    def _answered(self) -> None:
        self._asking = False
        QTimer.singleShot(0, self, self._go_on)

    def _telling(self, title: str, text: str, lists: dict[str, list[str]] | None = None) -> Notice:
        notice = Notice(self._window, title, text, lists)
        notice.add_buttons("Close", cancel_text="")
        return notice

    def _question(self, title: str, text: str, yes: str, then: Task, no: str = "Cancel") -> Notice:
        notice = Notice(self._window, title, text)
        notice.add_buttons(yes, lambda: self._tasks.appendleft(then), no)
        return notice

    def _file(self, path: Path) -> Notice | None:
        file = read_any(path)
        if isinstance(file, CharacterFile):
            return self._character(file)
        if isinstance(file, Pack):
            return self._whole_campaign(file) if file.whole else self._players_pack(file)
        self._window.reveal(incoming_files.add_encounter(self._campaigns, file, path.stem))
        toast(self._window, f"{path.name} is now a prepared fight, under this campaign's rules.", "good")
        return None

    def _character(self, file: CharacterFile) -> Notice | None:
        theirs = file.campaign.info
        campaigns = self._campaigns
        matches = incoming_files.copies_of(campaigns, theirs)
        if len(matches) == 1:
            return self._import(file, partial(incoming_files.entered, campaigns, matches[0]))
        homes: list[tuple[str, Callable[[], Workspace]]] = []
        # A GM who has looked at their own pack has a player's copy too, which is not where sheets are meant to go.
        for one in sorted(matches, key=lambda one: one.for_player) or incoming_files.of_system(
            campaigns, theirs.system
        ):
            name = f"{one.name}, player’s copy" if one.for_player else one.name
            homes.append((name, partial(incoming_files.entered, campaigns, one)))
        as_player = "A new player’s copy of it, with only what the file holds"
        homes.append((as_player, partial(incoming_files.start_players_copy, campaigns, file.campaign)))
        as_gm = f"A new {file.system.title} campaign, with me as its GM"
        homes.append((as_gm, partial(campaigns.start, file.system)))
        choice = combo("Campaign")
        fill_combo(choice, enumerate(text for text, _ in homes), 0)
        state = (
            "is here more than once" if matches else "is not here; a player gets all of it from the GM's pack"
        )
        notice = Notice(
            self._window,
            f"Where does {file.sheet.name} belong?",
            f"The file is from the {file.system.title} campaign “{theirs.name}”, which {state}.",
        )
        notice.body.addWidget(choice)
        notice.add_buttons(
            "Continue",
            lambda: self._tasks.appendleft(partial(self._import, file, homes[choice.currentData()][1])),
        )
        return notice

    def _import(
        self, file: CharacterFile, enter: Callable[[], Workspace], whole: bool = False
    ) -> Notice | None:
        model = CharacterImport(enter(), file, whole)
        if model.ours:
            self._window.reveal(ScreenLink("characters", file.sheet.id))
        if not (model.merge and model.merge.is_old) or whole:
            return CharacterImportDialog(self._window, model, self._window.reveal)
        if not model.merge.differs:
            toast(self._window, f"{file.sheet.name} is already just as the file says. Nothing has changed.")
            return None
        return self._question(
            f"Nothing new for {file.sheet.name}",
            "This file, or a later one, was imported before, or it was exported from here. Nothing has changed.\n\n"
            "To get back something that was rejected or lost, compare the file with the sheet as it is now.",
            "Compare anyway",
            partial(self._import, file, enter, whole=True),
            "Close",
        )

    def _players_pack(self, pack: Pack) -> Notice | None:
        name = pack.campaign.info.name
        copies = incoming_files.copies_of(self._campaigns, pack.campaign.info)
        mine = next((one for one in copies if one.for_player), None)
        if mine and pack.made < mine.packed:
            return self._question(
                "This pack is older",
                f"Your copy of “{mine.name}” has a newer pack than this one. Nothing has changed.",
                "Use the older pack",
                partial(self._update, pack, mine),
            )
        if mine:
            return self._update(pack, mine)
        if copies:
            return self._question(
                "This is your own pack",
                f"You are the GM of “{name}”, and this pack is for your players. A player's copy shows you what "
                "they see, beside your campaign, which stays as it is.",
                "Open a player's copy",
                partial(self._join, pack),
            )
        self._join(pack)
        return None

    def _join(self, pack: Pack) -> None:
        incoming_files.start_players_copy(self._campaigns, pack.campaign, pack.made)
        text = f"“{pack.campaign.info.name}” is open. Make a character, then send it to your GM with Share."
        toast(self._window, text, "good")

    def _update(self, pack: Pack, info: CampaignInfo) -> Notice | None:
        name = pack.campaign.info.name
        if told := incoming_files.update_players_copy(incoming_files.entered(self._campaigns, info), pack):
            return self._telling(
                f"{name} is updated", "Your characters are kept. Undo takes the update back.", told
            )
        toast(self._window, f"Your copy of “{name}” is already up to date.")
        return None

    def _whole_campaign(self, pack: Pack) -> Notice | None:
        def add() -> None:
            workspace = incoming_files.add_whole_campaign(self._campaigns, pack)
            toast(self._window, f"“{workspace.campaign.info.name}” is now on this computer.", "good")

        theirs = pack.campaign.info
        same = (
            one
            for one in incoming_files.copies_of(self._campaigns, theirs)
            if one.for_player == theirs.for_player
        )
        if here := next(same, None):
            return self._question(
                "This campaign is already here",
                f"“{here.name}” stays as it is. The file can be opened as a copy beside it; if you then go on "
                "with the copy, delete the other. Your players' files work with either.",
                "Open as a copy",
                add,
            )
        add()
        return None

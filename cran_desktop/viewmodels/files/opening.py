"""Opening files one after another: what is done with each, and what has to be asked first."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from cran_desktop.exchange.files import map_files, spreadsheet
from cran_desktop.exchange.files import pack as packs
from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.pack import Pack
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files import incoming_files
from cran_desktop.viewmodels.files.character_import import CharacterImport
from cran_desktop.viewmodels.files.reading import read_file
from cran_desktop.viewmodels.files.replies import Done, MapToImport, Question, Report, SpreadsheetToImport
from cran_desktop.viewmodels.maps import map_edits
from cran_desktop.viewmodels.maps.reading import ImportedMap
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.workspace import Workspace

Reply = Done | Report | Question | CharacterImport | MapToImport | SpreadsheetToImport
# Not .txt, which mail programs add to the names of the app's own files.
_SPREADSHEETS = set(spreadsheet.SUFFIXES) - {".txt"}
_PATTERNS = " ".join(f"*{suffix}" for suffix in (*map_files.SUFFIXES, *sorted(_SPREADSHEETS)))
FILE_FILTER = (
    f"Characters, packs, encounters, maps and spreadsheets (*.cranchar *.cranpack *.json {_PATTERNS})"
)


class FileQueue:
    """The files that wait to be opened. Each call of `next_reply` takes one step; a Question then needs `go_on`.

    A map goes to whatever `map_receiver` gives, or with None to the campaign's maps.
    """

    def __init__(
        self,
        campaigns: Campaigns,
        map_receiver: Callable[[], Callable[[GroundMap], None] | None] = lambda: None,
    ) -> None:
        self._map_receiver = map_receiver
        self._campaigns = campaigns
        self._steps: deque[Callable[[], Reply]] = deque()

    @property
    def is_empty(self) -> bool:
        return not self._steps

    def add(self, paths: Iterable[Path]) -> None:
        # Packs go first, since the characters that came with them belong in their campaigns.
        # Maps go last, since opening another campaign would end their import.
        ranks = {packs.SUFFIX: -1} | dict.fromkeys(map_files.SUFFIXES, 1)
        ordered = sorted(paths, key=lambda path: ranks.get(path.suffix.lower(), 0))
        self._steps.extend(partial(self._file, path) for path in ordered)

    def next_reply(self) -> Reply:
        try:
            return self._steps.popleft()()
        except Refusal as refusal:
            return Report("The file cannot be opened", f"{refusal}\n\nNothing has changed.")

    def go_on(self, question: Question, way: int = 0) -> None:
        """Makes one of the question's ways the next step. A question that is just closed needs no call."""
        _, step = question.ways[way]
        self._steps.appendleft(step)

    def _file(self, path: Path) -> Reply:
        if map_files.is_map_file(path):
            return self._map(path)
        if path.suffix.lower() in _SPREADSHEETS:
            self._gms_workspace(f"{path.name} is a spreadsheet.")
            return SpreadsheetToImport(path)
        file = read_file(path)
        if isinstance(file, CharacterFile):
            return self._character(file)
        if isinstance(file, Pack):
            return self._whole_campaign(file) if file.whole else self._players_pack(file)
        place = incoming_files.add_encounter(self._campaigns, file, path.stem)
        done = Done(f"{path.name} is now a prepared fight, under this campaign's rules.", "good", place)
        workspace = self._campaigns.workspace
        if workspace and file.map_file:
            return MapToImport(
                file.map_file, partial(incoming_files.add_picture_to_fight, workspace, place), done
            )
        return done

    def _gms_workspace(self, what_it_is: str) -> Workspace:
        """The open campaign's, for a file that only its GM can add. Raises Refusal for anyone else."""
        workspace = self._campaigns.workspace
        if workspace is None or workspace.campaign.info.for_player:
            raise Refusal(f"{what_it_is} Open a campaign of which you are the GM, and then add it.")
        return workspace

    def _map(self, path: Path) -> Reply:
        workspace = self._gms_workspace(f"{path.name} is a map.")
        if receive := self._map_receiver():
            return MapToImport(path, lambda imported: receive(imported.map))

        def add(imported: ImportedMap) -> None:
            map_edits.add(workspace, imported.map)
            workspace.revealed.emit(map_edits.place_of(imported.map.id))

        return MapToImport(path, add)

    def _character(self, file: CharacterFile) -> Reply:
        theirs = file.campaign.info
        campaigns = self._campaigns
        matches = incoming_files.copies_of(campaigns, theirs)
        if len(matches) == 1:
            return self._import(file, partial(incoming_files.entered, campaigns, matches[0]))

        # A GM who has looked at their own pack has a player's copy too, which is not where sheets are meant to go.
        matches.sort(key=lambda one: one.for_player)
        homes: list[tuple[str, Callable[[], Workspace]]] = []
        for one in matches or incoming_files.of_system(campaigns, theirs.system):
            name = f"{one.name}, player’s copy" if one.for_player else one.name
            homes.append((name, partial(incoming_files.entered, campaigns, one)))
        as_player = "A new player’s copy of it, with only what the file holds"
        homes.append((as_player, partial(incoming_files.start_players_copy, campaigns, file.campaign)))
        as_gm = f"A new {file.system.title} campaign, with me as its GM"
        homes.append((as_gm, partial(campaigns.start, file.system)))
        state = (
            "is here more than once" if matches else "is not here; a player gets all of it from the GM's pack"
        )
        return Question(
            f"Where does {file.sheet.name} belong?",
            f"The file is from the {file.system.title} campaign “{theirs.name}”, which {state}.",
            "Continue",
            [(name, partial(self._import, file, enter)) for name, enter in homes],
        )

    def _import(self, file: CharacterFile, enter: Callable[[], Workspace]) -> Reply:
        model = CharacterImport(enter(), file)
        if not (model.merge and model.merge.is_old):
            return model
        if not model.differs:
            return Done(
                f"{file.sheet.name} is already just as the file says. Nothing has changed.", place=model.place
            )
        return Question(
            f"Nothing new for {file.sheet.name}",
            "This file, or a later one, was imported before, or it was exported from here. Nothing has changed.\n\n"
            "To get back something that was rejected or lost, compare the file with the sheet as it is now.",
            "Compare anyway",
            [("", partial(CharacterImport, model.workspace, file, whole=True))],
            risky=True,
            place=model.place,
        )

    def _players_pack(self, pack: Pack) -> Reply:
        copies = incoming_files.copies_of(self._campaigns, pack.campaign.info)
        mine = next((one for one in copies if one.for_player), None)
        if mine and pack.made < mine.packed:
            return Question(
                "This pack is older",
                f"Your copy of “{mine.name}” has a newer pack than this one. Nothing has changed.",
                "Use the older pack",
                [("", partial(self._update, pack, mine))],
                risky=True,
            )
        if mine:
            return self._update(pack, mine)
        if copies:
            return Question(
                "This is your own pack",
                f"You are the GM of “{pack.campaign.info.name}”, and this pack is for your players. A player's copy "
                "shows you what they see, beside your campaign, which stays as it is.",
                "Open a player's copy",
                [("", partial(self._join, pack))],
            )
        return self._join(pack)

    def _join(self, pack: Pack) -> Reply:
        incoming_files.start_players_copy(self._campaigns, pack.campaign, pack.made)
        name = pack.campaign.info.name
        return Done(
            f"“{name}” is open. Make a character, then send it to your GM with Share.",
            "good",
            ScreenLink("characters"),
        )

    def _update(self, pack: Pack, info: CampaignInfo) -> Reply:
        name = pack.campaign.info.name
        if told := incoming_files.update_players_copy(incoming_files.entered(self._campaigns, info), pack):
            return Report(f"{name} is updated", "Your characters are kept. Undo takes the update back.", told)
        return Done(f"Your copy of “{name}” is already up to date.")

    def _whole_campaign(self, pack: Pack) -> Reply:
        theirs = pack.campaign.info
        copies = incoming_files.copies_of(self._campaigns, theirs)
        if here := next((one for one in copies if one.for_player == theirs.for_player), None):
            return Question(
                "This campaign is already here",
                f"“{here.name}” stays as it is. The file can be opened as a copy beside it; if you then go on "
                "with the copy, delete the other. Your players' files work with either.",
                "Open as a copy",
                [("", partial(self._add, pack))],
            )
        return self._add(pack)

    def _add(self, pack: Pack) -> Reply:
        workspace = incoming_files.add_whole_campaign(self._campaigns, pack)
        return Done(f"“{workspace.campaign.info.name}” is now on this computer.", "good")

"""What can be printed from a campaign, what has been chosen, and the same documents as Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QLocale

from cran_desktop.exchange.interface.document import Document
from cran_desktop.exchange.printouts import papers
from cran_desktop.exchange.printouts.as_markdown import markdown_of, write_markdown
from cran_desktop.exchange.printouts.fight_paper import fight_paper
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters.companions import with_their_companions
from cran_desktop.viewmodels.characters.gear.hoards import treasure_of
from cran_desktop.viewmodels.fight.fights import STATUSES
from cran_desktop.viewmodels.files.replies import Done
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace

WHOLE_PARTY = ""
PAPER_NAMES = ("A4", "Letter")
_US_PAPER_COUNTRIES = ("US", "CA", "MX", "BZ", "CL", "CO", "CR", "GT", "NI", "PA", "PH", "PR", "SV", "VE")
Kind = Literal["sheet", "blank", "party", "fight", "rules"]
_FOR_THE_GM = ("party", "fight")


def usual_paper() -> str:
    """The paper of the country that the computer is set to."""
    return "Letter" if QLocale.territoryToCode(QLocale().territory()) in _US_PAPER_COUNTRIES else "A4"


def chosen_paper(preferences: Preferences) -> str:
    """The paper that was chosen last, or else the usual one."""
    paper = preferences.get("paper", "")
    return paper if paper in PAPER_NAMES else usual_paper()


@dataclass(frozen=True)
class Printable:
    """A kind of document, with what it is for and why it cannot be printed now."""

    kind: Kind
    title: str
    purpose: str
    why_not: str = ""


@dataclass(frozen=True)
class PrintState:
    """The choices that decide the pages. `who` is a key of the job's `people`."""

    kind: Kind
    who: str
    paper: str

    @property
    def why_not_who(self) -> str:
        return "" if self.kind == "sheet" else "Only a character sheet is about someone."


def _fight_to_print(workspace: Workspace) -> Fight | None:
    """The one that the Fight screen showed last, or else the one that it would open."""
    listed = (one.id for status in STATUSES for one in workspace.headings(Fight, status))
    found = (workspace.find(Fight, one) for one in chain([workspace.fight_in_view], listed))
    return next(filter(None, found), None)


class PrintJob:
    """One visit to the print preview. `people` and `printables` are what can be chosen, and stay as they are."""

    def __init__(self, workspace: Workspace, preferences: Preferences, sheet_id: str = WHOLE_PARTY) -> None:
        self._workspace = workspace
        self._preferences = preferences
        party = workspace.headings(Sheet, "party")
        self.people = {WHOLE_PARTY: "The whole party"} if party else {}
        self.people |= {one.id: one.name for one in (*party, *workspace.headings(Sheet, "companion"))}
        self.people |= {one.id: f"Foe: {one.name}" for one in workspace.headings(Sheet, "foe")}
        if sheet := workspace.find(Sheet, sheet_id):
            self.people.setdefault(sheet.id, f"In a fight: {sheet.name}")
        self._who = sheet.id if sheet else next(iter(self.people), WHOLE_PARTY)
        self._kind: Kind = "sheet" if self.people else "blank"

        nobody = "" if self.people else "Make a character first."
        no_party = "" if party else "The party has no members yet."
        fight = _fight_to_print(workspace)
        self._fight_id = fight.id if fight else ""
        no_fight = "" if fight else "Prepare a fight first."
        printables = (
            Printable("sheet", "Character sheet", "As it is now, wounds too.", nobody),
            Printable("blank", "Blank sheet", "To fill in by pencil."),
            Printable("party", "Party summary", "One page for the GM.", no_party),
            Printable("fight", "Fight", f"“{fight.name}”, for the GM." if fight else "For the GM.", no_fight),
            Printable("rules", "Rules reference", "One page, with this campaign's values."),
        )
        for_player = workspace.campaign.info.for_player
        self.printables = tuple(one for one in printables if not (for_player and one.kind in _FOR_THE_GM))

    def state(self) -> PrintState:
        return PrintState(self._kind, self._who, chosen_paper(self._preferences))

    def choose_kind(self, kind: Kind) -> None:
        self._kind = kind

    def choose_who(self, who: str) -> None:
        self._who = who

    def choose_paper(self, paper: str) -> None:
        """The choice is remembered."""
        self._preferences.set("paper", paper)

    @property
    def file_name(self) -> str:
        """The name to propose, without a suffix."""
        campaign = self._workspace.campaign.info.name
        if self._kind == "sheet" and self._who:
            return self._workspace.get(Sheet, self._who).name
        if self._kind == "fight":
            return self._workspace.get(Fight, self._fight_id).name
        names = {
            "sheet": "party's sheets",
            "blank": "blank sheet",
            "party": "party summary",
            "rules": "rules reference",
        }
        return f"{campaign}, {names[self._kind]}"

    def documents(self) -> Iterator[Document]:
        """What is chosen, each made only when it is asked for."""
        workspace = self._workspace
        campaign = self._workspace.campaign
        match self._kind:
            case "blank":
                yield papers.blank_sheet(campaign)
            case "party":
                yield papers.party_summary(campaign, workspace.sheets("party"))
            case "fight":
                scene = workspace.scene(self._fight_id)
                yield fight_paper(scene, treasure_of(workspace, scene.fight))
            case "rules":
                yield papers.rules_reference(campaign)
            case "sheet":
                chosen = [workspace.get(Sheet, self._who)] if self._who else workspace.sheets("party")
                for sheet in with_their_companions(workspace, chosen):
                    yield papers.character_sheet(campaign, sheet, workspace.find(Portrait, sheet.portrait))

    def markdown(self) -> str:
        return markdown_of(list(self.documents()))

    def save_markdown(self, path: Path) -> Done:
        write_markdown(path, list(self.documents()))
        return Done(f"Saved {path.name}.", "good")

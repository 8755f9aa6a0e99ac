"""What can be printed from a campaign, and what has been chosen."""

from collections.abc import Iterator

from cran_desktop.exchange.interface.document import Document
from cran_desktop.exchange.printouts import papers
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.workspace import Workspace

WHOLE_PARTY = ""


class PrintJob:
    """`kind` is a key of `kinds`. For character sheets, `who` is a key of `people`."""

    def __init__(self, workspace: Workspace, sheet_id: str = WHOLE_PARTY) -> None:
        self._workspace = workspace
        party, foes = (workspace.headings(Sheet, role) for role in ("party", "foe"))
        self.people = {WHOLE_PARTY: "The whole party"} if party else {}
        self.people |= {one.id: one.name for one in party} | {one.id: f"Foe: {one.name}" for one in foes}
        if sheet := workspace.find(Sheet, sheet_id):
            self.people.setdefault(sheet.id, f"In a fight: {sheet.name}")
        self.who = sheet.id if sheet else next(iter(self.people), WHOLE_PARTY)
        self.kind = "sheet" if self.people else "blank"
        # Each is its title, what it is, and why it cannot be printed.
        self.kinds = {
            "sheet": (
                "Character sheet",
                "As it is now, wounds too.",
                "" if self.people else "Make a character first.",
            ),
            "blank": ("Blank sheet", "To fill in by pencil.", ""),
            "party": (
                "Party summary",
                "One page for the GM.",
                "" if party else "The party has no members yet.",
            ),
            "rules": ("Rules reference", "One page, with this campaign's values.", ""),
        }
        if workspace.campaign.info.for_player:
            del self.kinds["party"]

    @property
    def file_name(self) -> str:
        if self.kind == "sheet" and self.who:
            return self._workspace.get(Sheet, self.who).name
        title = "party's sheets" if self.kind == "sheet" else self.kinds[self.kind][0].lower()
        return f"{self._workspace.campaign.info.name}, {title}"

    def documents(self) -> Iterator[Document]:
        workspace = self._workspace
        campaign = self._workspace.campaign
        match self.kind:
            case "blank":
                yield papers.blank_sheet(campaign)
            case "party":
                yield papers.party_summary(campaign, workspace.sheets("party"))
            case "rules":
                yield papers.rules_reference(campaign)
            case _:
                for sheet in [workspace.get(Sheet, self.who)] if self.who else workspace.sheets("party"):
                    yield papers.character_sheet(campaign, sheet, workspace.find(Portrait, sheet.portrait))

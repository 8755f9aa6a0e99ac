"""The parts of a campaign, and which of them the Campaign screen shows."""

from collections import defaultdict
from dataclasses import dataclass

from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.records import kind_of
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.entry_rows import is_shown
from cran_desktop.viewmodels.campaign.list_page import Rows
from cran_desktop.viewmodels.maps.map_edits import MAPS
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

# The keys of the sections that are no list of entries. Undo steps store them.
OVERVIEW = "overview"
RULES = "rules"
FOES = "foes"
OVERVIEW_LINK = ScreenLink("campaign", f"{OVERVIEW}/")
_EXAMPLES = 8


@dataclass(frozen=True)
class Section:
    """One part of a campaign. The `key` of a list of entries is their kind."""

    key: str
    title: str
    count: int = 0
    examples: str = ""
    is_list: bool = False


def _list_section(key: str, title: str, names: list[str]) -> Section:
    examples = names if len(names) <= _EXAMPLES else [*names[:_EXAMPLES], "…"]
    return Section(key, title, len(names), ", ".join(examples), is_list=True)


def sections(workspace: Workspace) -> list[Section]:
    info = workspace.campaign.info
    names = defaultdict(list)
    for entry in workspace.campaign.entries.values():
        if is_shown(entry, info):
            names[entry.kind].append(entry.name)
    found = [Section(OVERVIEW, "Overview"), Section(RULES, "House rules", len(info.house))]
    for entry_type in workspace.system.entry_types:
        kind = kind_of(entry_type)
        found.append(_list_section(kind, entry_type.plural, names[kind]))
    if not info.for_player:
        found.append(_list_section(FOES, "Foes", [foe.name for foe in workspace.headings(Sheet, "foe")]))
        found.append(_list_section(MAPS, "Maps", [one.name for one in workspace.headings(GroundMap)]))
    return found


class Contents:
    """The sidebar: the campaign's sections, and the open one, which is remembered."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        self._workspace = workspace
        self._preferences = preferences
        self._preference = f"campaign_section/{workspace.id}"
        self.keys = [section.key for section in sections(workspace)]
        last = preferences.get(self._preference, OVERVIEW)
        self.section: str = last if last in self.keys else OVERVIEW

    def rows(self) -> Rows:
        return tuple(
            Row(
                one.key,
                (one.title, f"{one.count:,}" if one.count else ""),
                tones={1: "muted"},
                strong=not one.is_list,
            )
            for one in sections(self._workspace)
        )

    def turn_to(self, section: str) -> None:
        self.section = section
        self._preferences.set(self._preference, section)

    def locate(self, subject: str) -> tuple[str, str] | None:
        """The section that a ScreenLink's subject is in, and its key there.

        A subject is an entry's or a foe's id, a setting's key, or "section/" with or without one of those.
        """
        campaign = self._workspace.campaign
        if entry := campaign.entries.get(subject):
            return entry.kind, subject
        if subject in campaign.settings:
            return RULES, subject
        section, slash, key = subject.partition("/")
        if not slash:
            section = FOES if self._workspace.find(Sheet, subject) else ""
            key = subject
        return (section, key) if section in self.keys else None

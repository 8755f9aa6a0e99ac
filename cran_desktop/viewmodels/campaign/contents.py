"""The parts of a campaign, as the sidebar and the overview list them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from cran_desktop.rules.model.records import kind_of
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.house_rules import SUBJECT as RULES
from cran_desktop.viewmodels.campaign.lists import is_shown
from cran_desktop.viewmodels.workspace import Workspace

OVERVIEW = "overview"
FOES = "foes"
_EXAMPLES = 8


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    count: int = 0
    examples: str = ""
    is_list: bool = False


def _list(key: str, title: str, names: list[str]) -> Section:
    examples = ", ".join(names[:_EXAMPLES]) + (", …" if len(names) > _EXAMPLES else "")
    return Section(key, title, len(names), examples, is_list=True)


def sections(workspace: Workspace) -> list[Section]:
    info = workspace.campaign.info
    names = defaultdict(list)
    for entry in workspace.campaign.entries.values():
        if is_shown(entry, info):
            names[entry.kind].append(entry.name)
    found = [Section(OVERVIEW, "Overview"), Section(RULES, "House rules", len(info.house))]
    found += [_list(kind_of(one), one.plural, names[kind_of(one)]) for one in workspace.system.entry_types]
    if not info.for_player:
        found.append(_list(FOES, "Foes", [one.name for one in workspace.headings(Sheet, "foe")]))
    return found


def locate(workspace: Workspace, subject: str) -> tuple[str, str] | None:
    """The section that a Place's subject is in, and its key there."""
    campaign = workspace.campaign
    if entry := campaign.entries.get(subject):
        return entry.kind, subject
    if subject in campaign.settings:
        return RULES, subject
    section, slash, key = subject.partition("/")
    if not slash:
        section = FOES if workspace.find(Sheet, subject) else ""
        key = subject
    return (section, key) if any(one.key == section for one in sections(workspace)) else None


def describe(workspace: Workspace, **texts: Any) -> None:
    """Sets the campaign's name or description."""
    (field,) = texts
    with workspace.step(
        f"the campaign’s {field}", ScreenLink("campaign", f"{OVERVIEW}/"), f"campaign/{field}"
    ) as step:
        step.put(replace(workspace.campaign.info, **texts))

"""The page with the campaign at a glance."""

from dataclasses import dataclass, replace

from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign import starter_updates
from cran_desktop.viewmodels.campaign.contents import OVERVIEW_LINK, RULES, sections
from cran_desktop.viewmodels.campaign.list_page import Rows
from cran_desktop.viewmodels.campaign.rule_value import shown
from cran_desktop.viewmodels.maps import ground_switch
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class OverviewState:
    """A campaign's name, its lists and its rules, the changed ones first. `Overview.open` takes a row's key."""

    name: str
    description: str
    lists: Rows
    house_rules: Rows
    rules_changed: int
    uses_ground: bool
    starter_notice: str


class Overview:
    """What the campaign holds, and its name and description to edit."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.read_only = workspace.campaign.info.for_player
        self.credit = f"{workspace.system.title}, by {workspace.system.author}"
        if self.read_only:
            self.credit += " · a player’s copy, to read only"

    def state(self) -> OverviewState:
        campaign = self._workspace.campaign
        lists = tuple(
            Row(f"{one.key}/", (one.title, f"{one.count:,}", one.examples), tones={2: "muted"})
            for one in sections(self._workspace)
            if one.is_list
        )
        info = campaign.info
        house_rules = tuple(
            Row(
                f"{RULES}/{key}",
                (setting.label, shown(setting, campaign.value(key))),
                tones={1: "accent"} if key in info.house else {0: "muted", 1: "muted"},
            )
            for key, setting in sorted(campaign.settings.items(), key=lambda rule: rule[0] not in info.house)
        )
        notice = starter_updates.notice(self._workspace)
        return OverviewState(
            info.name, info.description, lists, house_rules, len(info.house), info.uses_ground, notice
        )

    def open(self, key: str) -> None:
        self._workspace.revealed.emit(ScreenLink("campaign", key))

    def rename(self, name: str) -> None:
        info = replace(self._workspace.campaign.info, name=name.strip())
        self._save(message("undo.overview.name", "the campaign’s name"), info, "campaign/name")

    def describe(self, description: str) -> None:
        info = replace(self._workspace.campaign.info, description=description)
        self._save(
            message("undo.overview.description", "the campaign’s description"), info, "campaign/description"
        )

    def use_ground(self, on: bool) -> None:
        ground_switch.use_ground(self._workspace, on, OVERVIEW_LINK)

    def _save(self, name: Message, info: CampaignInfo, typing: str) -> None:
        with self._workspace.step(name, OVERVIEW_LINK, typing) as step:
            step.put(info)

"""The menu of a library's campaigns."""

from dataclasses import dataclass
from typing import Any

from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns


@dataclass(frozen=True)
class ListedCampaign:
    """A campaign, and its line in the menu."""

    info: CampaignInfo
    text: str


@dataclass(frozen=True)
class CampaignMenuState:
    """The campaigns in use by name, the deleted ones, and the one that is open."""

    listed: tuple[ListedCampaign, ...]
    deleted: tuple[ListedCampaign, ...]
    current: CampaignInfo | None


def campaign_menu_state(campaigns: Campaigns) -> CampaignMenuState:
    by_name = sorted(campaigns.listed(), key=lambda info: info.name.casefold())
    return CampaignMenuState(
        listed=tuple(map(_listed, by_name)),
        deleted=tuple(map(_listed, campaigns.listed(deleted=True))),
        current=campaigns.workspace.campaign.info if campaigns.workspace else None,
    )


def _listed(info: CampaignInfo) -> ListedCampaign:
    text = f"{info.name} · {SYSTEMS[info.system].title}"
    return ListedCampaign(info, f"{text}, player’s copy" if info.for_player else text)


def delete_campaign(campaigns: Campaigns, info: CampaignInfo) -> str:
    """Deletes a campaign, and returns what to tell the user."""
    campaigns.delete(info)
    what = f"The player's copy of “{info.name}”" if info.for_player else f"“{info.name}”"
    return f"{what} is deleted. File ▸ Campaigns can bring it back at any time."


def play_sample(campaigns: Campaigns, preferences: Preferences, system: RuleSystem[Any]) -> None:
    """Starts a system's starter campaign, at its first fight."""
    preferences.set("screen", "fight")
    campaigns.start(system)

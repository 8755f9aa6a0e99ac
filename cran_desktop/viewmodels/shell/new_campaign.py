"""The form that starts a campaign."""

from dataclasses import dataclass

from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shell.campaigns import Campaigns

_SOURCES = {
    "starter": ("The starter", "A whole campaign to play or change: skills, gear, foes and prepared fights."),
    "bare": ("The bare rules", "The rules and their tables, with empty lists for you to fill."),
    "copy": ("A copy of this one", "Its lists, house rules, characters and fights, without its log."),
}


@dataclass(frozen=True)
class NewCampaignState:
    """What the form offers and has chosen. Each option is a key, a title and a tip."""

    systems: tuple[tuple[str, str, str], ...]
    system: str
    can_choose_system: bool
    sources: tuple[tuple[str, str, str], ...]
    source: str
    about_source: str
    offers_party: bool


class NewCampaignForm:
    """The choices for a new campaign: its rule `system`, and the `source` of its content."""

    def __init__(self, campaigns: Campaigns, system: str = "") -> None:
        self._campaigns = campaigns
        self.system = system or next(iter(SYSTEMS))
        self.source = "starter"

    @property
    def state(self) -> NewCampaignState:
        workspace = self._campaigns.workspace
        copied = workspace if self.source == "copy" else None
        return NewCampaignState(
            systems=tuple((one.key, one.title, f"By {one.author}") for one in SYSTEMS.values()),
            system=copied.system.key if copied else self.system,
            can_choose_system=copied is None,
            sources=tuple((key, *texts) for key, texts in _SOURCES.items() if key != "copy" or workspace),
            source=self.source,
            about_source=_SOURCES[self.source][1],
            offers_party=self.source == "starter",
        )

    def start(self, name: str, with_party: bool) -> None:
        """Makes the campaign, and opens it at its lists."""
        campaigns = self._campaigns
        if self.source == "copy" and campaigns.workspace:
            started = campaigns.copy(campaigns.workspace.campaign.info, name)
        else:
            started = campaigns.start(SYSTEMS[self.system], name, self.source == "bare", with_party)
        started.revealed.emit(ScreenLink("campaign"))

"""The window's screens, and which of them shows."""

from dataclasses import dataclass

from cran_desktop.storage.history import ScreenKey, ScreenLink
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns


@dataclass(frozen=True)
class ScreenTab:
    """A screen's tab. Its `key` is stored in undo steps and preferences, so it never changes."""

    key: ScreenKey
    title: str
    for_players: bool = False


SCREEN_TABS = (
    ScreenTab("characters", "Characters", for_players=True),
    ScreenTab("fight", "Fight"),
    ScreenTab("session", "Session"),
    ScreenTab("campaign", "Campaign", for_players=True),
    ScreenTab("playtest", "Playtest"),
)


class Navigation:
    """Which screens the open campaign has, and where a link leads."""

    def __init__(self, campaigns: Campaigns, preferences: Preferences) -> None:
        self._campaigns = campaigns
        self._preferences = preferences

    @property
    def is_gm(self) -> bool:
        """Whether a campaign is open, and is not a player's copy."""
        workspace = self._campaigns.workspace
        return workspace is not None and not workspace.campaign.info.for_player

    @property
    def tabs(self) -> list[ScreenTab]:
        if self._campaigns.workspace is None:
            return []
        return [tab for tab in SCREEN_TABS if tab.for_players or self.is_gm]

    def has_screen(self, key: str) -> bool:
        return any(tab.key == key for tab in self.tabs)

    def follow(self, link: ScreenLink) -> ScreenLink:
        """Where the link leads, which is remembered for the next start. A campaign must be open.

        A link to a screen that the campaign lacks leads to the one shown last, or else to the first.
        """
        last: ScreenKey = self._preferences.get("screen", "")
        if not self.has_screen(link.screen):
            link = ScreenLink(last if self.has_screen(last) else self.tabs[0].key)
        if link.screen != last:
            self._preferences.set("screen", link.screen)
        return link

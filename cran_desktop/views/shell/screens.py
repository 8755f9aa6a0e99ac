"""The window's screens, in the order of their tabs."""

from dataclasses import dataclass
from importlib import import_module

from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.views.shared.screen import Screen


@dataclass(frozen=True)
class ScreenKind:
    """Its class is `<title>Screen` in `views/<key>/screen.py`, imported when the screen is first shown."""

    key: str
    title: str
    for_players: bool = False

    def screen_type(self) -> type[Screen]:
        found: type[Screen] = getattr(
            import_module(f"cran_desktop.views.screens.{self.key}.screen"), f"{self.title}Screen"
        )
        return found


SCREENS: tuple[ScreenKind, ...] = (
    ScreenKind("characters", "Characters", for_players=True),
    ScreenKind("fight", "Fight"),
    ScreenKind("session", "Session"),
    ScreenKind("campaign", "Campaign", for_players=True),
    ScreenKind("playtest", "Playtest"),
)


def screens_of(info: CampaignInfo) -> list[ScreenKind]:
    return [kind for kind in SCREENS if kind.for_players or not info.for_player]

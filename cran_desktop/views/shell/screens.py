"""The window's screens, in the order of their tabs. Each is imported when it is first shown."""

from collections.abc import Callable
from dataclasses import dataclass

from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.storage.history import ScreenKey
from cran_desktop.views.shared.screen import Screen


@dataclass(frozen=True)
class ScreenKind:
    """A tab of the window. Its `key` is stored, so it stays the same wherever its class moves."""

    key: ScreenKey
    title: str
    load: Callable[[], type[Screen]]
    for_players: bool = False


def _characters() -> type[Screen]:
    from cran_desktop.views.screens.characters.screen import CharactersScreen

    return CharactersScreen


def _fight() -> type[Screen]:
    from cran_desktop.views.screens.fight.screen import FightScreen

    return FightScreen


def _session() -> type[Screen]:
    from cran_desktop.views.screens.session.screen import SessionScreen

    return SessionScreen


def _campaign() -> type[Screen]:
    from cran_desktop.views.screens.campaign.screen import CampaignScreen

    return CampaignScreen


def _playtest() -> type[Screen]:
    from cran_desktop.views.screens.playtest.screen import PlaytestScreen

    return PlaytestScreen


SCREENS: tuple[ScreenKind, ...] = (
    ScreenKind("characters", "Characters", _characters, for_players=True),
    ScreenKind("fight", "Fight", _fight),
    ScreenKind("session", "Session", _session),
    ScreenKind("campaign", "Campaign", _campaign, for_players=True),
    ScreenKind("playtest", "Playtest", _playtest),
)


def screens_of(info: CampaignInfo) -> list[ScreenKind]:
    """The screens that a campaign has. A player's copy has fewer."""
    return [kind for kind in SCREENS if kind.for_players or not info.for_player]

"""The class of each of the navigation's SCREEN_TABS. Each is imported when it is first shown."""

from collections.abc import Callable

from cran_desktop.storage.history import ScreenKey
from cran_desktop.views.shared.screen import Screen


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


SCREEN_CLASSES: dict[ScreenKey, Callable[[], type[Screen]]] = {
    "characters": _characters,
    "fight": _fight,
    "session": _session,
    "campaign": _campaign,
    "playtest": _playtest,
}

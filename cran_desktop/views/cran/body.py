"""A CRAN character's wounds on the figure."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from PySide6.QtGui import QResizeEvent

from cran_desktop.exchange.cran.figures import figure_named
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.views.cran.figure import FigureView
from cran_desktop.views.cran.figure_parts import Part
from cran_desktop.views.interface.body import Heat, PublicBodyView


@lru_cache(maxsize=64)
def parts_of(campaign: Campaign, character: Character) -> Mapping[str, Part]:
    """What the figure shows of each of a character's locations."""
    hp = stats.hit_points(campaign, character).value
    parts = {}
    for place in stats.body_of(campaign, character).locations:
        location = place.name
        dr = stats.dr(campaign, character, location).value
        if place.is_general:
            parts[location] = Part(dr=dr)
            continue
        status = stats.status(campaign, character, location)
        damage = character.wounds.at(location).damage
        limit = stats.location_hp(campaign, hp, place)
        parts[location] = Part(damage=damage, hp=limit, dr=dr, state="" if status == "unhurt" else status)
    return parts


class CranBodyView(FigureView):
    """The figure with a character's wounds and armour."""

    def show_sheet(self, campaign: Campaign, sheet: Character, heat: Heat | None = None) -> None:
        parts = dict(parts_of(campaign, sheet))
        for location, (share, note) in (heat or {}).items():
            parts[location] = replace(parts[location], heat=share, note=note)
        self.set_parts(figure_named(stats.body_of(campaign, sheet).figure), parts)


class PublicFigure(PublicBodyView):
    """The figure with no labels, whose colours can be read from afar."""

    def __init__(self) -> None:
        super().__init__()
        self._figure = CranBodyView("none", interactive=False)
        self._figure.setParent(self)

    def show_likeness(self, campaign: Campaign, sheet: Character, portrait: bytes | None) -> None:
        self._figure.show_sheet(campaign, sheet)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._figure.resize(self.size())

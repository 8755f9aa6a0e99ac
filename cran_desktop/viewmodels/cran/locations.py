"""A body's locations as the GM edits them."""

from dataclasses import dataclass, replace
from typing import Any

from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.core.text import free_name, sort_key
from cran_desktop.rules.cran.body import TRUNK, Body, BodyLocation
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.viewmodels.shared.rows import Row

HEADERS = ("Location", "HP", "Aim", "DR")


@dataclass(frozen=True)
class Locations:
    """The list, and the place in it of the one that is being edited. Each change gives a new one."""

    all: tuple[BodyLocation, ...] = ()
    index: int = 0

    @property
    def chosen(self) -> BodyLocation:
        return self.all[self.index]

    def showing(self, locations: tuple[BodyLocation, ...]) -> "Locations":
        return Locations(locations, max(0, min(self.index, len(locations) - 1)))

    def rows(self, campaign: Campaign) -> list[Row]:
        """Each with the numbers in force, whether they are its own or a house rule's."""
        rows = []
        for index, one in enumerate(self.all):
            share = "all" if one.is_general else f"{stats.share_of(campaign, one)}%"
            aim = stats.aim_modifier(campaign, one)
            cells = (one.name, share, signed(aim) if aim else "", signed(one.dr) if one.dr else "")
            rows.append(Row(str(index), cells))
        return rows

    def place_of(self, name: str) -> int:
        return [one.name for one in self.all].index(name)

    def parents(self) -> list[tuple[str, str]]:
        """What the chosen one could be part of. With no parent, its damage passes on to the body."""
        others = (one.name for one in self.all if one is not self.chosen and one.name != TRUNK)
        return [("", "the body"), *((name, name) for name in others)]

    def edited(self, field: str, value: Any) -> "Locations":
        """The list with a field of the chosen one changed. Its parts stay its parts under a new name."""
        changed = replace(self.chosen, **{field: value})
        locations = self._with_parts_moved_to(changed.name)
        locations[self.index] = changed
        return Locations(tuple(locations), self.index)

    def added(self) -> "Locations":
        """The list with a copy of the chosen one after it, which is then chosen."""
        twin = replace(self.chosen, name=free_name(self.chosen.name, {one.name for one in self.all}))
        after = self.index + 1
        return Locations((*self.all[:after], twin, *self.all[after:]), after)

    @property
    def why_not_remove(self) -> str:
        return "Blows that are not aimed land on the body." if self.chosen.name == TRUNK else ""

    def removed(self) -> "Locations":
        """The list without the chosen one. Its parts become parts of its parent."""
        locations = self._with_parts_moved_to(self.chosen.parent)
        del locations[self.index]
        return self.showing(tuple(locations))

    def _with_parts_moved_to(self, parent: str) -> list[BodyLocation]:
        return [replace(one, parent=parent) if one.parent == self.chosen.name else one for one in self.all]


def limbs_in(campaign: Campaign) -> list[str]:
    """The locations of the campaign's bodies that can be put out of action."""
    locations = (one for body in campaign.offered(Body) for one in body.locations)
    return sorted({one.name for one in locations if not one.is_general}, key=sort_key)

"""The theme's colours for the ground: its surfaces, walls and fog."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cran_desktop.views.kit.theme import colours


class Shades(NamedTuple):
    """A surface's own colour, and the darker and the lighter one that its texture is drawn in."""

    base: str
    dark: str
    light: str


@dataclass(frozen=True)
class GroundColours:
    """The ground's colours in one theme. `ink` stands out from every surface, and `halo` from the ink."""

    ink: str
    halo: str
    shadow: str
    fog: str
    veil: str  # The fog as the GM sees through it.
    wall: str
    wall_edge: str
    low_wall: str
    timber: str
    door: str
    route: str
    favour: str
    surfaces: Mapping[str, Shades]


DARK_GROUND = GroundColours(
    ink="#f2f4f7", halo="#12141a", shadow="#000000", fog="#0d0f14", veil="#0d0f14",
    wall="#d6d0c0", wall_edge="#14151a", low_wall="#a9a797", timber="#c29a63", door="#e0a84a",
    route="#f2c063", favour="#6fe09a",
    surfaces={
        "grass": Shades("#31432e", "#283826", "#48603e"),
        "earth": Shades("#453e2f", "#373125", "#5c533f"),
        "sand": Shades("#5b523e", "#4b4332", "#756a50"),
        "snow": Shades("#777b82", "#62666e", "#a0a4ab"),
        "stone": Shades("#393c43", "#25282e", "#52565f"),
        "wood": Shades("#57412c", "#3a2a1b", "#6f553a"),
        "paving": Shades("#4d4c4a", "#373635", "#5f5e5a"),
        "road": Shades("#57513b", "#45402e", "#6f674c"),
        "water": Shades("#25496a", "#1c3852", "#4f83ab"),
        "mud": Shades("#3f3224", "#2b2218", "#5c4a35"),
        "trees": Shades("#2b5235", "#17301f", "#42734a"),
        "rubble": Shades("#4a4843", "#2c2b28", "#77746b"),
        "hill": Shades("#47552f", "#2f3a20", "#6b7c47"),
        "fire": Shades("#a8401a", "#5e200f", "#ffb547"),
        "smoke": Shades("#62666e", "#44474e", "#a3a8b2"),
        "shadow": Shades("#0f1020", "#07070f", "#4b4d78"),
        "roof": Shades("#6b3c33", "#472620", "#875044"),
        "metal": Shades("#3f6168", "#29434a", "#5c858c"),
    },
)  # fmt: skip
LIGHT_GROUND = GroundColours(
    ink="#201e1a", halo="#ffffff", shadow="#2b2416", fog="#1e2129", veil="#4d515c",
    wall="#4a453d", wall_edge="#f7f3e8", low_wall="#7d7667", timber="#86592b", door="#d9962b",
    route="#8a4b00", favour="#0f8a45",
    surfaces={
        "grass": Shades("#c9d9a8", "#a3bb7f", "#dbe7c0"),
        "earth": Shades("#d6c8a0", "#b7a77b", "#e5dbbb"),
        "sand": Shades("#ecdfb8", "#d3c18f", "#f7efd6"),
        "snow": Shades("#f1f5f9", "#cdd9e6", "#ffffff"),
        "stone": Shades("#c6c5c2", "#a1a09e", "#dad9d6"),
        "wood": Shades("#d8b587", "#ab8455", "#e6c9a1"),
        "paving": Shades("#dcd8cf", "#b9b4a8", "#e9e6df"),
        "road": Shades("#e4d9ab", "#c2b480", "#f0e9c7"),
        "water": Shades("#9cc7e0", "#6ea5c7", "#dceef7"),
        "mud": Shades("#b49d7b", "#907856", "#cbb899"),
        "trees": Shades("#86b06f", "#557f4b", "#aecd90"),
        "rubble": Shades("#c7c1b3", "#8c8678", "#e6e2d7"),
        "hill": Shades("#d6dca0", "#9ba561", "#e9edc4"),
        "fire": Shades("#f39a4a", "#d1501f", "#ffe48a"),
        "smoke": Shades("#aeb1b8", "#83868f", "#eceef2"),
        "shadow": Shades("#3d3f63", "#24253f", "#9a9cc4"),
        "roof": Shades("#cf8f78", "#a2624e", "#e0ab96"),
        "metal": Shades("#9dbcc0", "#6f9399", "#c4dadc"),
    },
)  # fmt: skip


def ground_colours() -> GroundColours:
    """The ground's colours in the theme that is in use."""
    return DARK_GROUND if colours().name == "dark" else LIGHT_GROUND

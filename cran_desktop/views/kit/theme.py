"""The app's look: its colours, font and style sheet, in a light and a dark theme."""

import re
from dataclasses import asdict, dataclass
from functools import cache
from string import Template
from zlib import crc32

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from cran_desktop.runtime.paths import RESOURCES

FONT_FAMILY = "Inter"
TEXT_PIXELS = 13


@dataclass(frozen=True)
class Colours:
    """A theme's colours. Each is "#rrggbb", as QColor and rich text take it."""

    name: str
    # Surfaces. `track` is the empty part of a bar; `outline` marks the edge of a field.
    window: str
    card: str
    raised: str
    hover: str
    chosen: str
    border: str
    outline: str
    track: str
    # Text, legible on every surface but `track`; `disabled` alone is meant to be faint.
    text: str
    muted: str
    disabled: str
    accent: str
    accent_hover: str
    on_accent: str
    good: str
    warn: str
    harm: str
    party: str
    foes: str
    # Fills that take `on_fill` as their text.
    miss: str
    defended: str
    shield: str
    hit: str
    on_fill: str
    # The figure.
    skin: str
    armour: str
    hurt: str


DARK = Colours(
    name="dark",
    window="#16181d", card="#20242c", raised="#2a2f39", hover="#343a46", chosen="#3a382f",
    border="#363c48", outline="#4b5362", track="#363c48",
    text="#e9ebef", muted="#a5acb9", disabled="#6c7381",
    accent="#e0a84a", accent_hover="#edbc69", on_accent="#1d1606",
    good="#6cc487", warn="#e8b45c", harm="#ff8c84", party="#72b2ea", foes="#f58a83",
    miss="#505866", defended="#3572b0", shield="#7a5fb5", hit="#c2403b", on_fill="#ffffff",
    skin="#a8a397", armour="#7f98c6", hurt="#e0a84a",
)  # fmt: skip
LIGHT = Colours(
    name="light",
    window="#f0ede6", card="#ffffff", raised="#f5f2eb", hover="#ebe6da", chosen="#f6e9cd",
    border="#d9d4c7", outline="#bdb7a7", track="#dcd7cb",
    text="#201e1a", muted="#645f55", disabled="#a19b8e",
    accent="#8a5a12", accent_hover="#70480c", on_accent="#ffffff",
    good="#1f6e3a", warn="#855700", harm="#b3261e", party="#1f62a3", foes="#b5322b",
    miss="#666d79", defended="#3572b0", shield="#7a5fb5", hit="#c2403b", on_fill="#ffffff",
    skin="#cbc6b9", armour="#93a4c2", hurt="#e2a336",
)  # fmt: skip


@dataclass
class _Look:
    mode: str = ""
    text_scale: float = 1.0
    colours: Colours = DARK
    style_sheet: str = ""


_look = _Look()


def colours() -> Colours:
    """The colours in use. Ask when painting and keep no copy, since the theme can change at any time."""
    return _look.colours


def look() -> tuple[str, float]:
    """The theme's name and the text size, to tell whether either has changed."""
    return _look.colours.name, _look.text_scale


def colour(name: str) -> QColor:
    """One of `colours()` by its name."""
    return QColor(getattr(_look.colours, name))


def blend(base: str | QColor, other: str | QColor, share: float) -> QColor:
    """`base` with a `share` (0 to 1) of `other` mixed in."""
    one = QColor(base)
    two = QColor(other)
    pairs = ((one.red(), two.red()), (one.green(), two.green()), (one.blue(), two.blue()))
    return QColor(*(round(start + (end - start) * share) for start, end in pairs))


def own_colour(name: str) -> QColor:
    """A colour that is always the same for a name, and dark enough for white type in either theme."""
    return QColor.fromHsl(crc32(name.encode(errors="replace")) % 360, 115, 80)


def scaled(pixels: float) -> int:
    """A length that grows with the user's text size."""
    return round(pixels * _look.text_scale)


def font(pixels: float = TEXT_PIXELS, *, bold: bool = False) -> QFont:
    """The app's font at the user's text size, for widgets that paint their own text."""
    made = QFont(FONT_FAMILY, weight=QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setPixelSize(scaled(pixels))
    return made


@cache
def load_fonts() -> None:
    for path in (RESOURCES / "fonts").glob("*.otf"):
        # As data, since Qt without a screen on Windows cannot open a font whose path has a letter such as Ł.
        QFontDatabase.addApplicationFontFromData(path.read_bytes())


def apply_theme(app: QApplication, mode: str = "system", text_scale: float = 1.0) -> None:
    """Styles the whole app, before any screen is built and again at any time. `mode` is system, light or dark."""
    hints = app.styleHints()
    if not _look.mode:
        load_fonts()
        app.setStyle("Fusion")
        hints.colorSchemeChanged.connect(lambda: _restyle_app(app))
    _look.mode = mode
    _look.text_scale = text_scale
    # Title bars and native dialogs follow this request.
    schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
    hints.setColorScheme(schemes.get(mode, Qt.ColorScheme.Unknown))
    _restyle_app(app)


def _restyle_app(app: QApplication) -> None:
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    is_dark = system_is_dark if _look.mode == "system" else _look.mode == "dark"
    _look.colours = DARK if is_dark else LIGHT
    style_sheet = _style_sheet(_look.colours)
    if style_sheet != _look.style_sheet:
        _look.style_sheet = style_sheet
        # Qt swaps one style sheet for another by restyling each widget once for every ancestor that it has.
        app.setStyleSheet("")
        app.setFont(font())
        app.setPalette(_palette(_look.colours))
        app.setStyleSheet(style_sheet)
        # Again, since a first style sheet brings back the system's own fonts for menus and lists.
        app.setFont(font())


def tints(theme: Colours) -> dict[str, str]:
    """The grounds of badges and messages."""
    tones = ("good", "warn", "harm", "party", "foes")
    return {f"{tone}_tint": blend(theme.card, getattr(theme, tone), 0.14).name() for tone in tones}


def _style_sheet(theme: Colours) -> str:
    source = (RESOURCES / "theme.qss").read_text(encoding="utf-8")
    sized = Template(re.sub(r"(\d+)sp\b", lambda size: f"{scaled(int(size[1]))}px", source))
    return sized.substitute(asdict(theme), **tints(theme), icons=(RESOURCES / "icons").as_posix())


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, value in (
        (texts, theme.text),
        ((role.Base,), theme.card),
        ((role.AlternateBase, role.ToolTipBase), theme.raised),
        ((role.PlaceholderText,), theme.muted),
        ((role.Highlight, role.Accent, role.Link, role.LinkVisited), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.Mid, role.Dark, role.Light), theme.border),
    ):
        for one in roles:
            palette.setColor(one, QColor(value))
    for one in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(theme.disabled))
    return palette

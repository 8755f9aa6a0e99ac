"""What a higher level gives, as the rows of a table."""

from collections.abc import Iterable

from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.interface.planning_hooks import Gain
from cran_desktop.viewmodels.shared.rows import Row


def before_and_after(before: object, after: object) -> str:
    """A value that may change, such as "2 → 3", or just "2"."""
    return str(after) if before == after else f"{before} → {after}"


def gain_rows(gains: Iterable[Gain], shows_odds: bool) -> tuple[Row, ...]:
    """A row for each gain: its name, its number before and after, and perhaps its chance."""
    return tuple(_gain_row(str(number), gain, shows_odds) for number, gain in enumerate(gains))


def _gain_row(key: str, gain: Gain, shows_odds: bool) -> Row:
    if not gain.after:
        return Row(key, [gain.name, "lost" if gain.before else f"at level {gain.minimum}", ""], muted=True)
    old_chance = ""
    new_chance = ""
    if gain.chances and shows_odds:
        old_chance, new_chance = map(percent, gain.chances)
    if not gain.before:
        return Row(
            key, [gain.name, f"new: {gain.after}", new_chance], tones={1: "good", 2: "muted"}, strong=True
        )
    cells = [gain.name, before_and_after(gain.before, gain.after), before_and_after(old_chance, new_chance)]
    return Row(key, cells, tones={1: "muted" if gain.before == gain.after else "text", 2: "muted"})

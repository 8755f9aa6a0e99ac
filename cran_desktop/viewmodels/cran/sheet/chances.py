"""How a character's chance at a task or a spell is put into words."""

from cran_desktop.rules.core.formatting import percent, plain
from cran_desktop.rules.cran.character.tasks import Attempt
from cran_desktop.viewmodels.shared.menu_items import MenuItem


def why_not(attempt: Attempt) -> str:
    """Why it cannot be tried, if it cannot."""
    return f"It {attempt.obstacle}." if attempt.obstacle else ""


def target_and_chance(attempt: Attempt, shows_odds: bool) -> tuple[str, str]:
    """Two cells, such as "≤ 12" and "74%"."""
    if attempt.target is None:
        return "no roll", ""
    return f"≤ {plain(attempt.target.value)}", percent(attempt.chance) if shows_odds else ""


def menu_item(name: str, attempt: Attempt, shows_odds: bool) -> MenuItem:
    """A line of a menu, with the target and the chance at its right. It does nothing yet."""
    return MenuItem(name, why_not=why_not(attempt), aside="  ".join(target_and_chance(attempt, shows_odds)))


def explained(attempt: Attempt) -> str:
    """How the target adds up, or why there is none."""
    return str(attempt.target) if attempt.target else why_not(attempt)

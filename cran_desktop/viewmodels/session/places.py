"""Links to what the Session screen shows. A subject is a tool's key, and may go on with a slash and what to open."""

from cran_desktop.storage.history import ScreenLink

HANDOUTS = "handouts"
RECAP = "recap"
JOURNAL = "journal"


def of_handout(handout_id: str) -> ScreenLink:
    return ScreenLink("session", f"{HANDOUTS}/{handout_id}")


def of_recap(evening: int | str) -> ScreenLink:
    return ScreenLink("session", f"{RECAP}/{evening}")


def of_line(evening: int, number: int) -> ScreenLink:
    """The link to a line of the journal."""
    return ScreenLink("session", f"{JOURNAL}/{evening}/{number}")

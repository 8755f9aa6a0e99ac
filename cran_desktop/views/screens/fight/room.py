"""How much height the window has for a turn, and so what is folded away or put beneath it."""

from enum import IntEnum

from cran_desktop.views.kit.theme import scaled

# In pixels, at the usual text size.
_BARS = 110  # The window's own, above and below a screen.
CLOSE_UP_HEIGHT = 190
_WITH_THE_LOG = 480  # For a whole close-up, and a few lines of the log.


class Room(IntEnum):
    """How much room a turn has, from the least to the most."""

    STRIP = 0  # Beneath a ground that has the whole window.
    SCANT = 1  # Its defences are in a menu too.
    SHORT = 2  # Its manoeuvres are in a menu.
    ENOUGH = 3
    SPARE = 4  # The close-up fits beneath the turn.
    AMPLE = 5  # The log fits beneath that.


def room_for(turn_height: int, window_height: int) -> Room:
    """The room for a turn that would like to be so high at the usual text size."""
    height = window_height - scaled(_BARS)
    if height >= scaled(turn_height + _WITH_THE_LOG):
        return Room.AMPLE
    if height >= scaled(turn_height + CLOSE_UP_HEIGHT):
        return Room.SPARE
    if height >= scaled(0.9 * turn_height):
        return Room.ENOUGH
    return Room.SHORT if height >= scaled(0.75 * turn_height) else Room.SCANT

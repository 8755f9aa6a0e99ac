"""A screen of our own under Xvfb, on which the checks open the installed app and photograph it."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import ImageGrab

from installers import system_packages
from installers.shell import Failure, output_of

_PATIENCE_SECONDS = 120
# An unpainted window has one or two colours; smoothed text alone has hundreds.
_COLOURS_WHEN_PAINTED = 200


@contextmanager
def virtual_screen() -> Iterator[None]:
    """Starts a screen, on which the programs that are started inside the block show."""
    system_packages.provide_programs({"Xvfb": "xvfb", "xdotool": "xdotool"})
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
            yield
        finally:
            server.terminate()


def wait_for_windows(title: str, seconds: int = _PATIENCE_SECONDS) -> int:
    """How many windows have a title that matches the pattern, once there are any."""
    deadline = time.monotonic() + seconds
    # Not xdotool's own --sync, since it dies if any window closes while it is looking.
    while time.monotonic() < deadline:
        with suppress(Failure):
            return len(output_of("xdotool", "search", "--onlyvisible", "--name", title).split())
        time.sleep(0.5)
    raise Failure(f"No window called “{title}” opened.")


def photograph_window(title: str, picture: Path, seconds: int = _PATIENCE_SECONDS) -> None:
    """Waits for a window whose title matches the pattern to be painted, and saves the screen."""
    wait_for_windows(title, seconds)
    for _ in range(_PATIENCE_SECONDS // 2):
        time.sleep(2)
        screen = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
        if screen.getcolors(_COLOURS_WHEN_PAINTED) is None:
            screen.save(picture)
            print(f"The window is in {picture}.")
            return
    raise Failure(f"The window called “{title}” stayed blank.")

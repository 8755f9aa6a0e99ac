"""Collecting garbage safely in a program with threads and Qt.

Python collects in whichever thread is busy, and a QObject destroyed in the wrong one can crash the app. So whatever
opens the window turns that off, and the window's own thread collects on a timer.
"""

import gc
from functools import cache

from PySide6.QtCore import QCoreApplication, QTimer

COLLECT_MS = 1000


def collect_what_is_due() -> None:
    """Collects the generations that Python itself would have by now."""
    due = [age for age, count in enumerate(gc.get_count()) if count > gc.get_threshold()[age]]
    if due:
        gc.collect(max(due))


@cache
def collect_garbage_in_this_thread() -> None:
    """From now on, only the calling thread collects. It needs a QApplication."""
    gc.disable()
    timer = QTimer(QCoreApplication.instance(), interval=COLLECT_MS)
    timer.timeout.connect(collect_what_is_due)
    timer.start()

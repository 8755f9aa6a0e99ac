"""Collecting garbage safely in a program with threads and Qt."""

import gc
from functools import cache

from PySide6.QtCore import QCoreApplication, QTimer

COLLECT_MS = 1000


@cache
def collect_garbage_in_this_thread() -> None:
    """Python collects in whichever thread is busy, and a QObject destroyed in the wrong one can crash the app."""

    def collect() -> None:
        due = [age for age, count in enumerate(gc.get_count()) if count > gc.get_threshold()[age]]
        if due:
            gc.collect(max(due))

    gc.disable()
    timer = QTimer(QCoreApplication.instance(), interval=COLLECT_MS)
    timer.timeout.connect(collect)
    timer.start()

"""What must hold whatever the monkey has done. Each check raises Fault."""

import shutil
from contextlib import closing, contextmanager

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QPushButton, QTabBar, QWidget
from shiboken6 import isValid

from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.kit import Pane, SearchBox, SimpleTable
from cran_desktop.views.screens.fight.ground_canvas import FightCanvas
from cran_desktop.views.screens.playtest.screen import PlaytestScreen
from cran_desktop.views.shell.window import MainWindow
from tests.monkey.sandbox import Fault, dispose, settle
from tests.monkey.widgets import in_sight, shown_by

MOST_TOLD = 5


def stored_rows(workspace):
    """The campaign's records and its lines that are not undone, straight from the file."""
    queries = (
        "SELECT * FROM record WHERE campaign = ?",
        "SELECT * FROM log WHERE campaign = ? AND NOT undone",
    )
    with workspace.library.database.reading() as session:
        connection = session.connection()
        return {tuple(row) for query in queries for row in connection.exec_driver_sql(query, (workspace.id,))}


def check_rows(workspace, expected, complaint):
    if differing := stored_rows(workspace) ^ expected:
        raise Fault("\n".join([complaint, *sorted(str(row)[:300] for row in differing)[:MOST_TOLD]]))


def check_redraw(window):
    """Redrawing everything must change nothing, or the screen had been left behind."""
    if window.current_screen is None or not settle(window):
        return
    _let_go_of_tokens(window)
    if isinstance(window.current_screen, PlaytestScreen):
        window.current_screen.model.playback.pause()  # A sample that is playing moves on by itself.
    before = shown_by(window)
    for widget in window.findChildren(QWidget):
        if isinstance(widget, Pane):
            widget.forget_state()
    window.current_screen.refresh()
    if settle(window):
        after = shown_by(window)
        paths = [path for path in before | after if before.get(path) != after.get(path)]
        _complain("The screen differs from itself redrawn.", paths, before, after)


def _let_go_of_tokens(window):
    """Whoever the arrow keys are carrying is not stored yet, and any refresh lets go of them."""
    focused = window.focusWidget()
    has_keyboard = isinstance(focused, FightCanvas) and focused.has_keyboard
    if has_keyboard and window.current_screen.model.ground.placing.carried:
        QTest.keyClick(focused, Qt.Key.Key_Escape)


class Reading:
    """What the monkey's window shows now, beside what a second one shows of the same stored data."""

    def __init__(self, sandbox):
        _end_searches(sandbox.window)
        self.ours = _shown_at_rest(sandbox.window)
        with _second_window(sandbox) as second:
            _turn_to_same_place(second, sandbox.window)
            self.fresh = _shown_at_rest(second)


def _end_searches(window):
    """A search can hide the chosen row, which the second window could then not be turned to."""
    for _, widget in list(in_sight(window.current_screen)):
        if isinstance(widget, SearchBox):
            widget.clear()


def _shown_at_rest(window):
    """Nothing, for a window whose simulation is still running."""
    return shown_by(window) if settle(window) else {}


def check_fresh_reads(one, other):
    """Compares two Readings of one screen, between which only the stored data has changed.

    A second window cannot know what the user has half typed or just rolled, so one Reading proves nothing. But where
    a widget agrees with a fresh read at one time, and a fresh read differs at the other, the widget must differ too.
    """
    for right, wrong in ((one, other), (other, one)):
        stale = [
            path
            for path, shown in right.ours.items()
            if shown == right.fresh.get(path) == wrong.ours.get(path) != wrong.fresh.get(path, shown)
        ]
        _complain("The screen differs from a fresh read.", stale, wrong.ours, wrong.fresh)


def _complain(complaint, paths, ours, expected):
    told = [f"{path}\n  shows     {ours.get(path)}\n  should be {expected.get(path)}" for path in paths]
    if told:
        raise Fault("\n".join([complaint, *(one[:1500] for one in told[:MOST_TOLD])]))


@contextmanager
def _second_window(sandbox):
    """A new window on a copy of the library, which never takes the keyboard."""
    copy = sandbox.folder / "copy" / "library.sqlite"
    copy.parent.mkdir(exist_ok=True)
    shutil.copyfile(sandbox.window.campaigns.library.path, copy)
    with closing(Library(copy)) as library:
        second = MainWindow(Campaigns(library), Preferences(sandbox.settings))
        try:
            second.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            second.setWindowState(Qt.WindowState.WindowNoState)
            second.resize(sandbox.window.size())
            second.show()
            yield second
        finally:
            dispose(second)


def _turn_to_same_place(second, first):
    """Shows the same record, tabs, rows and options. A choice that turns out to be stored should not have differed."""
    in_fight = first.screen_key == "fight"
    subject = first.workspace.fight_in_view if in_fight else first.current_screen.sheet_id
    second.reveal(ScreenLink(first.screen_key, subject))
    settle(second)
    if in_fight:
        _intend_alike(second.current_screen.turn, first.current_screen.turn)
        second.current_screen.refresh()
        settle(second)
    theirs = dict(in_sight(second.current_screen))
    for path, widget in list(in_sight(first.current_screen)):
        twin = theirs.get(path)
        if twin is not None and isValid(twin) and _choose_alike(twin, widget):
            settle(second)
            if second.workspace.history.to_undo != first.workspace.history.to_undo:
                raise Fault(
                    f"The screen differs from a fresh read.\n{path} shows a choice that is not stored."
                )
            theirs = dict(in_sight(second.current_screen))


def _intend_alike(twin, turn):
    """What someone means to do is not stored until the first answer, yet it decides which defence is assumed."""
    both_plan = turn.plan and twin.plan and turn.key == twin.key
    if both_plan and twin.scene.fight.pending is None and twin.plan.command != turn.plan.command:
        twin.adopt(turn.plan.command, picked=True)


def _choose_alike(twin, widget):
    """Makes the twin's choice that of the widget, and says whether it was another."""
    if isinstance(widget, QTabBar) and twin.currentIndex() != widget.currentIndex():
        twin.setCurrentIndex(widget.currentIndex())
    elif isinstance(widget, QComboBox) and twin.currentText() != widget.currentText():
        if (row := twin.findText(widget.currentText())) >= 0:
            twin.setCurrentIndex(row)
            twin.activated.emit(row)
    elif isinstance(widget, QPushButton) and twin.isChecked() != widget.isChecked():
        twin.click()
    elif isinstance(widget, QAbstractItemView) and twin.currentIndex().row() != (
        row := _same_row(twin, widget)
    ):
        twin.setCurrentIndex(twin.model().index(row, 0))
    else:
        return False
    return True


def _same_row(twin, view):
    """The twin's row for the view's current one. A table may have been sorted, so it goes by the key."""
    if isinstance(view, SimpleTable):
        return next((number for number, row in enumerate(twin.rows) if row.key == view.chosen_key()), -1)
    return view.currentIndex().row()

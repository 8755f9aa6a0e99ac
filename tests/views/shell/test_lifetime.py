import pytest
from PySide6.QtCore import QEvent, QPoint, QTimer
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from cran_desktop.storage import backups
from cran_desktop.views import kit
from cran_desktop.views.dialogs.help.manual import Manual, show_manual


def switch(window, backup):
    window.campaigns.open(window.workspace.campaign.info)


def restore(window, backup):
    window.backup_schedule.restore(backup)
    window.backup_schedule.wait()


@pytest.mark.parametrize("end", [switch, restore])
def test_all_that_was_opened_on_a_campaign_ends_with_it(window, start, end):
    workspace = start(bare=True)
    backup = backups.make(workspace.library.path, "by hand")
    screen = window.current_screen
    show_manual(window, "fight.md")
    dialog = kit.Dialog(screen, "Add gear")
    dialog.open()
    inner = kit.Dialog(dialog, "One-off")
    inner.open()
    popover = kit.Popover(inner, "How many")
    popover.open()
    kit.pop_up_menu(window, lambda menu: menu.addAction("Take"), QPoint())
    menu = QApplication.activePopupWidget()
    timers = [QTimer(owner) for owner in (screen, dialog, workspace)]
    for timer in timers:
        timer.start(1000)

    end(window, backup)
    assert not any(timer.isActive() for timer in timers)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert [one for one in (screen, dialog, inner, popover, menu) if isValid(one)] == []
    assert window.findChild(Manual).isVisible()

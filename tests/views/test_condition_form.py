from PySide6.QtWidgets import QComboBox

from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.shared.condition_form import ask_for_condition
from tests.gestures import find, opened


def offered(window):
    ask_for_condition(window.bar, window.workspace, print)
    box = find(opened(window), "Effect 1", QComboBox)
    options = {box.itemData(at): box.itemText(at) for at in range(box.count())}
    opened(window).close()
    return options


def test_the_tenth_characteristic_is_offered_once_it_has_a_name_and_by_that_name(window, start):
    workspace = start("d100", bare=True)
    assert "Tenth" not in offered(window)
    with workspace.step("a house rule", ScreenLink()) as step:
        step.put(workspace.campaign.with_house_rule("tenth", "Luck").info)
    assert offered(window)["Tenth"] == "Luck"

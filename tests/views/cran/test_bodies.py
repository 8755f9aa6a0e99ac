"""Making a body on the Campaign screen, and giving it to a sheet."""

from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QSpinBox, QTableView

from cran_desktop.rules.cran.body import Body, Injury, Wounds
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.cran.locations_editor import LocationsEditor
from tests.gestures import choose, click, click_row, find, last_toast, opened, pick, texts, type_in
from tests.rules.cran.creatures import BITE, creature
from tests.views.screens.campaign.campaign_gestures import turn_to


def test_a_gm_copies_a_body_changes_it_and_gives_it_to_a_wounded_foe(window, start):
    workspace = start(bare=True)
    page = turn_to(window, "Bodies", "Serpent")
    click(page, "Duplicate")
    type_in(QApplication.focusWidget(), "Hydra", enter=True)
    editor = page.findChild(LocationsEditor)
    table = find(editor, "All locations", QTableView)

    click_row(table, "head")
    click(editor, "+ Add a location")
    type_in(QApplication.focusWidget(), "second head", enter=True)
    type_in(find(editor, "Natural DR", QSpinBox), "2", enter=True)
    click_row(table, "left eye")
    choose(find(editor, "Part of", QComboBox), "second head")
    click_row(table, "second head")
    choose(find(editor, "Part of", QComboBox), "left eye")
    assert "in a circle: second head → left eye → second head" in last_toast(window)
    type_in(find(editor, "Name of the location", QLineEdit), "old head", enter=True)
    editor.figure.spot("right eye").click()
    click(editor, "Remove the location")
    hydra = workspace.campaign.get(Body, page.model.key)
    assert [(one.name, one.parent, one.dr) for one in hydra.locations] == [
        ("body", "", 0),
        ("head", "", 0),
        ("old head", "", 2),
        ("left eye", "old head", 0),
    ]

    hurt = Wounds(general=2, injuries=(Injury(location="tail", damage=2),))
    with workspace.step("the foe", ScreenLink("characters", "Newt")) as step:
        step.put(creature("Newt", "four-legs", BITE, role="foe", wounds=hurt))
    window.reveal(ScreenLink("characters", "Newt"))
    click(window, "GM edit…")
    dialog = opened(window)
    choose(find(dialog, "Body", QComboBox), "Hydra")
    assert "Four legs → Hydra, the wound to the tail is kept but does not count" in texts(dialog)
    type_in(find(dialog, "Reason"), "A curse", enter=True)
    newt = workspace.get(Sheet, "Newt")
    assert (stats.dr(workspace.campaign, newt, "old head").value, newt.wounds) == (2, hurt)
    assert "The wound to the tail (2) is kept" in texts(window)


def test_a_gm_gives_a_foe_a_sting_that_belongs_to_its_tail(window, start):
    workspace = start(bare=True)
    with workspace.step("the foe", ScreenLink("characters", "Newt")) as step:
        step.put(creature("Newt", "four-legs", BITE, role="foe"))
    window.reveal(ScreenLink("characters", "Newt"))
    click(window, "Add gear")
    pick(find(opened(window), "One-off"), "Weapon…")
    dialog = opened(window)
    for field, text in (("name", "Sting"), ("damage", "1d4"), ("routine", "2")):
        type_in(dialog.form.widget(field), text)
    choose(dialog.form.widget("belongs_to"), "tail")
    dialog.form.widget("natural").click()
    click(dialog, "+ Add an effect")
    click(dialog, "Add it")
    attacks = arms.routine(workspace.campaign, workspace.get(Sheet, "Newt"))
    assert [way.name for way in attacks] == ["Bite", "Sting", "Sting"]
    assert (attacks[1].weapon.belongs_to, len(attacks[1].weapon.effects)) == ("tail", 1)

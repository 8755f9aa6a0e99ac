import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QPushButton, QSpinBox

from cran_desktop.rules.cran.body import Injury, Wounds
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.views.shared.log import view as log_view
from tests.fighting import fight_of
from tests.gestures import choose, click, find, last_toast, pick, press, texts, type_in

ARM = Wounds(general=6, injuries=(Injury(location="right arm", damage=5),))
PREVIEW = "What the rest would do"


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize("system", ["cran", "d100"])
def test_every_tool_opens_and_fits_a_laptop(evening_of, system, bare):
    evening = evening_of(system, bare)
    tabs = evening.screen.tabs
    for index in range(tabs.count()):
        evening.open_tab(tabs.tabText(index))
        assert texts(tabs)
        assert tabs.minimumSizeHint().width() <= tabs.width()
        assert (evening.window.width(), evening.window.height()) == (1366, 740)
    assert ("Nobody yet" in texts(evening.screen)) == bare


def test_the_party_shows_wounds_and_leads_to_each_sheet(evening):
    evening.edit("Tam Sedge", name="<b>Tom & Jerry", wounds=ARM)
    shown = texts(evening.screen.party)
    assert all(
        part in shown for part in ("<b>Tom & Jerry", "5/11 HP", "Right arm out of action", "Unspent exp")
    )
    click(evening.screen, "Open <b>Tom & Jerry's sheet")
    assert evening.window.screen_key == "characters"
    assert evening.window.workspace.history.to_undo.name == "an edit"


def test_the_dice_box_shows_each_face_and_undo_takes_the_roll_back(evening):
    evening.workspace.random.randint = lambda low, high: high
    press("Ctrl+R")
    evening.roll("2d6 - d4 + 1")
    assert texts(evening.screen.dice).split("\n")[-5:] == ["9", "6", "6", "−4", "+1"]
    assert "2d6-1d4+1 rolls 9.\ndice 6, 6, −4; +1" in evening.journal
    press("Ctrl+Z")
    assert evening.journal == ""
    assert "−4" not in texts(evening.screen.dice)


@pytest.mark.parametrize(
    ("typed", "cause"), [("2x6", "is not dice"), ("7", "has no dice"), ("999d6", "too many")]
)
def test_the_dice_box_names_what_is_wrong(evening, typed, cause):
    evening.type("Dice to roll", typed)
    assert cause in texts(evening.screen.dice)
    assert evening.journal == ""


def test_notes_are_secret_until_the_gm_says_otherwise(evening):
    evening.type("Add a note", "The miller did it")
    click(evening.screen, "Secret note")
    evening.type("Add a note", "It rains")
    assert "Secret · ✎ The miller did it" in evening.journal
    assert [one.line.text for one in evening.workspace.lines(LogFilter(public=True))] == ["It rains"]


def test_an_earlier_evening_is_read_and_exported(evening, tmp_path, monkeypatch):
    evening.type("Add a note", "First night")
    click(evening.screen, "Next evening")
    evening.type("Add a note", "Second night")
    assert "First" not in evening.journal
    choose(find(evening.screen, "Evening", QComboBox), "Evening 1")
    assert ("First" in evening.journal, "Second" in evening.journal) == (True, False)
    monkeypatch.setattr(log_view, "ask_to_save", lambda *_: tmp_path / "evening.md")
    pick(find(evening.screen, "Page menu"), "Export as Markdown…")
    exported = (tmp_path / "evening.md").read_text(encoding="utf-8")
    assert exported.startswith("# The Ashen Marches, evening 1")
    assert ("First" in exported, "Second" in exported) == (True, False)
    click(evening.screen, "Roll d6")
    assert "Second night" in evening.journal


def test_the_journal_is_headed_by_fight_and_round(evening):
    click(evening.screen, "Roll d6")
    fight_of(
        evening.window, [evening.sheet("Tam Sedge")], [evening.sheet("Goblin").but(id="copy", role="copy")]
    )
    pick(evening.window.menus.view, "Session")
    assert evening.journal.index("AT THE TABLE") < evening.journal.index("TEST · ROUND 1\nThe fight begins.")


def test_a_rest_does_what_its_preview_says_to_those_chosen(evening):
    for name in ("Tam Sedge", "Pip Larkspur"):
        evening.edit(name, wounds=ARM, attributes=evening.sheet(name).attributes.but(HT=10), abilities=())
    evening.open_tab("Rest")
    click(evening.screen, "Nobody")
    click(evening.screen, "Tam Sedge")
    type_in(find(evening.screen, "Days of rest", QSpinBox), "2")
    assert evening.rows(PREVIEW) == [
        ("Tam Sedge", "General", "5/11", "9/11", "mending"),
        ("", "Right arm", "−1/4", "3/4", "no longer out of action"),
    ]
    click(evening.screen, "Pass 2 days")
    wounds = evening.sheet("Tam Sedge").wounds
    assert (wounds.general, wounds.at("right arm").damage, evening.sheet("Pip Larkspur").wounds) == (
        2,
        1,
        ARM,
    )


def test_care_halves_the_days_that_a_d100_wound_needs(evening_of):
    evening = evening_of("d100")
    evening.edit("Winnie Lau", damage=20)
    evening.open_tab("Rest")
    days = find(evening.screen, "Days of rest", QSpinBox)
    click(evening.screen, "Until healed")
    alone = days.value()
    click(find(evening.screen, "Under care"), "Winnie Lau")
    click(evening.screen, "Until healed")
    assert (alone, days.value()) == (10, 5)
    click(evening.screen, "Pass 5 days")
    assert evening.sheet("Winnie Lau").damage == 0


def test_a_duration_runs_out_as_time_passes_and_no_wound_heals(evening):
    evening.edit("Tam Sedge", wounds=ARM, conditions=(Condition(name="Lamp", minutes=70),))
    evening.open_tab("Time")
    assert evening.rows("What lasts") == [("Tam Sedge", "Lamp", "1 hour 10 minutes", "40 minutes")]
    click(evening.screen, "+ 1 hour")
    assert evening.rows("What lasts") == [("Tam Sedge", "Lamp", "10 minutes", "runs out")]
    click(evening.screen, "+ 10 minutes")
    assert "10 minutes pass.\nLamp ends for Tam Sedge." in evening.journal
    assert evening.sheet("Tam Sedge").wounds == ARM


def test_the_evenings_awards_are_seen_first_and_are_one_step(evening):
    def totals():
        return [points.exp(evening.workspace.campaign, evening.sheet(one)).total for one in names]

    names = ("Tam Sedge", "Pip Larkspur", "Maud Harrow")
    evening.open_tab("End of the evening")
    for name in ("Rate everyone 2", "Rate Tam Sedge 4", "No award for Pip Larkspur"):
        click(evening.screen, name)
    assert "+12 exp" in texts(evening.screen)
    click(evening.screen, "Grant the awards")
    assert totals() == [72, 60, 66]
    assert "Already given 12 this evening" in texts(evening.screen)
    assert not find(evening.screen, "Grant the awards", QAbstractButton).isEnabled()
    evening.window.undo()
    assert totals() == [60, 60, 60]


def test_a_d100_roll_is_journalled_and_its_undo_leads_back_to_its_tab(evening_of):
    evening = evening_of("d100")
    click(evening.screen.tabs, "Roll")
    assert "Perception" in evening.journal
    evening.open_tab("Time")
    evening.window.undo()
    assert (evening.journal, evening.screen.tabs.currentIndex()) == ("", 0)


def stops_by(key, first):
    """The controls that a key comes to, in order, until it is back at one of them."""
    first.setFocus()
    stops = []
    while (stop := QApplication.focusWidget()) not in stops:
        stops.append(stop)
        QTest.keyClick(stop, key)
    return stops


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_in_every_tool_tab_comes_to_all_that_shift_tab_does_in_the_opposite_order(evening_of, system):
    evening = evening_of(system)
    tabs = evening.screen.tabs
    for index in range(tabs.count()):
        evening.open_tab(tabs.tabText(index))
        first = find(evening.screen, "Dice to roll")
        forwards = stops_by(Qt.Key.Key_Tab, first)
        assert forwards[1:] == stops_by(Qt.Key.Key_Backtab, first)[:0:-1], tabs.tabText(index)
        buttons = [
            one for one in evening.screen.findChildren(QPushButton) if one.isVisible() and one.isEnabled()
        ]
        assert [one.text() for one in buttons if one not in forwards] == []


def test_tab_goes_through_the_screen_as_it_is_read(evening):
    screen = evening.screen
    stops = stops_by(Qt.Key.Key_Tab, find(screen, "Brother Odo, 12/12 HP"))
    parts = [screen.party, screen.tabs, screen.dice, screen.journal]
    visited = [part for stop in stops for part in parts if part.isAncestorOf(stop)]
    assert visited == sorted(visited, key=parts.index)
    in_journal = [one.accessibleName() or one.text() for one in stops if screen.journal.isAncestorOf(one)]
    assert in_journal == [
        "Next evening",
        "Page menu",
        "Evening",
        "Show the lines about",
        "Journal",
        "Add a note",
        "Secret note",
    ]


def test_a_long_paste_into_a_note_is_kept_whole_or_refused(evening):
    field = find(evening.screen, "Add a note")
    for length in (40_000, 200_001):
        field.insert("a" * length)
        QTest.keyClick(field, Qt.Key.Key_Return)
    assert [len(one.line.text) for one in evening.workspace.lines(LogFilter())] == [40_000]
    assert "at most 200,000 characters" in last_toast(field)
    assert field.text()

import pytest
from PySide6.QtCore import Qt

from cran_desktop.views.kit import Row, SearchBox, SearchList, SimpleTable

ROWS = [
    Row("dagger", ["Dagger"], words=("Dagger", "a small sword")),
    Row("broadsword", ["Broadsword"]),
    Row("cane", ["Sword cane"]),
    Row("sword", ["Sword"]),
    Row("axe", ["Axe"]),
]


@pytest.fixture
def search_list(shown):
    def make(**options):
        made = SearchList(SearchBox(), SimpleTable("Arms", [""], empty_text="None yet."), **options)
        made.set_rows(ROWS)
        shown(made)
        return made

    return make


@pytest.mark.parametrize(
    ("options", "listed"),
    [
        ({}, ["cane", "sword", "broadsword", "dagger"]),
        ({"ranks": False}, ["dagger", "broadsword", "cane", "sword"]),
        ({"most": 2}, ["cane", "sword"]),
    ],
)
def test_a_search_lists_the_matches_and_chooses_the_exact_name(search_list, qtbot, options, listed):
    arms = search_list(**options)
    qtbot.keyClicks(arms.search, "sword")
    assert [one.key for one in arms.table.rows] == listed
    assert arms.key == "sword"


def test_down_and_enter_open_a_row_which_stays_chosen_through_new_rows(search_list, qtbot):
    arms = search_list()
    opened = []
    arms.opened.connect(opened.append)
    qtbot.keyClick(arms.search, Qt.Key.Key_Down)
    arms.set_rows(reversed(ROWS))
    qtbot.keyClick(arms.search, Qt.Key.Key_Return)
    assert opened == ["broadsword"]


def test_with_no_match_nothing_is_chosen_or_opened(search_list, qtbot):
    arms = search_list()
    arms.no_match = "No match."
    with qtbot.waitSignal(arms.chosen) as heard:
        arms.search.setText("spear")
    with qtbot.assertNotEmitted(arms.opened):
        qtbot.keyClick(arms.search, Qt.Key.Key_Return)
    assert (heard.args, arms.table.empty_text) == ([""], "No match.")

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.campaign.importer import Importer
from tests.exchange.spreadsheets.tables import AWKWARD


@pytest.fixture
def cells(finish):
    return lambda importer: [row.cells[1:] for row in finish(importer).preview.rows]


def test_nothing_is_imported_while_a_question_is_open(start, finish):
    workspace = start(bare=True)
    importer = finish(Importer(workspace, AWKWARD / "thousands.md", "gear"))
    with pytest.raises(Refusal, match="Answer the questions"):
        importer.apply()
    importer.answer(importer.preview.questions[0], "1000")
    with pytest.raises(Refusal, match="still being read"):
        importer.apply()
    assert finish(importer).apply() == "Gear: 2 added, 0 updated."
    assert [one.price for one in workspace.campaign.entries.values() if one.kind == "gear"] == [1000, 1]
    assert str(workspace.history.to_undo.name) == "importing gear"


def test_choosing_a_columns_field_settles_the_question_about_it(start, finish, cells):
    importer = finish(Importer(start(bare=True), "Item,Cost,Price\nRope,2,3", "gear"))
    assert importer.why_not_import == "Answer the questions first."
    importer.choose_field(1, "price")
    assert (cells(importer), importer.why_not_import) == ([("add", "Rope", "2")], "")
    assert [column.field for column in importer.matching.columns] == ["name", "price", ""]


def test_answers_outlast_a_correction_but_not_other_headings(start, finish, cells):
    importer = finish(Importer(start(bare=True), "Item,Weight (slots)\nRope,x\nTent,1", "gear"))
    importer.answer(importer.preview.questions[0], "2")
    importer.read_again("Item,Weight (slots)\nRope,3")
    assert cells(importer) == [("add", "Rope", "6 kg")]
    with pytest.raises(Refusal, match="no cells to paste"):
        importer.read_again("")
    importer.read_again("Item,Cost,Weight (slots)\nRope,1,3")
    assert cells(importer) == [("waits", "Rope", "1", "3 ?")]


def test_a_range_that_became_a_reach_is_shown_as_one(start, cells):
    importer = Importer(start(bare=True), AWKWARD / "reach.csv")
    assert cells(importer)[0] == ("add", "Cudgel", "1d6", "1.524 m", "–")
    assert importer.preview.headers[-2:] == ("Reach", "Max range")
    assert "rows 2 and 3" in importer.preview.notes[0]


def test_any_row_can_be_made_the_headings(start, cells):
    importer = Importer(start(bare=True), "Item,Cost\n\nRope,2\nTent,8", "gear")
    for number, count in ((0, 3), (2, 2), (3, 1), (4, 0), (1, 2)):
        importer.choose_header_row(number)
        assert len(cells(importer)) == count

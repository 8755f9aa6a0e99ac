"""What reaches the paper, read back from the PDF."""

import os
import sys
from dataclasses import replace

import pytest
from PySide6.QtGui import QTextLayout

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.exchange.interface.document import Document, Field, Table, TableRow
from cran_desktop.exchange.printouts import papers
from cran_desktop.exchange.printouts.as_markdown import markdown_of
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.views.dialogs.printing.output import paginate, size_of, write_pdf
from cran_desktop.views.dialogs.printing.pages import FOOT, MARGIN
from cran_desktop.views.shared.paper import ink
from tests.fighting import make_swordsman
from tests.paper import NOTES, SKILLS, pages_in, scholar, size_in

both_systems = pytest.mark.parametrize("system", ["cran", "d100"])
needs_system_fonts = pytest.mark.skipif(
    sys.platform == "win32" and os.environ["QT_QPA_PLATFORM"] == "offscreen",
    reason="Windows's own fonts are found only with QT_QPA_PLATFORM=windows",
)


@pytest.fixture
def printed(qapp, tmp_path):
    def print_one(document, paper="A4"):
        write_pdf(tmp_path / "out.pdf", [document], paper)
        return pages_in(tmp_path / "out.pdf")

    return print_one


def letters(text):
    return "".join(text.split())


def assert_within_margins(document, paper):
    for page in paginate([document], size_of(paper)):
        assert page.body.height * page.scale <= page.size.height() - 2 * MARGIN - FOOT + 0.01


@needs_system_fonts
@pytest.mark.parametrize(
    ("system", "name", "paper"),
    [("cran", "Żaneta Łoś", "A4"), ("d100", "Ольга", "A4"), ("cran", "李明", "Letter")],
)
def test_every_letter_prints_and_no_row_is_cut_by_a_page_break(printed, system, name, paper):
    document = papers.character_sheet(*scholar(system, name))
    pages = [letters(page) for page in printed(document, paper)]
    assert all(letters(f"{name} · page {n} of {len(pages)}") in page for n, page in enumerate(pages, 1))
    for skill in SKILLS:
        first, *_, last = skill.split()
        assert [first in page for page in pages] == [last in page for page in pages], skill
        assert sum(page.count(first) for page in pages) == 1, skill
    assert sum("Lore" in page for page in pages) > 1
    assert sum("Note0" in page for page in pages) >= 3
    assert all(any(letters(note) in page for page in pages) for note in NOTES)
    assert_within_margins(document, paper)


@needs_system_fonts
def test_the_fonts_have_a_shape_for_every_letter(qapp):
    """A PDF's text can be right though boxes are drawn. Glyph 0 is a font's box."""
    layout = QTextLayout(f"Żaneta Łoś Ольга 李明 {NOTES[0]} − × · …", ink._font(10, False))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    glyphs = [glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes()]
    assert glyphs
    assert 0 not in glyphs


def test_a_row_taller_than_a_page_runs_on_and_loses_nothing(printed):
    words = [f"word{n:04}" for n in range(2500)]
    table = Table("Abilities", [Field("Name", 1)], [TableRow(["Talkative"], " ".join(words))])
    document = Document(title="Long", kicker="", brand="", credit="", blocks=[table])
    pages = printed(document)
    assert [word for word in " ".join(pages).split() if word.startswith("word")] == words
    assert "Abilities, continued" in pages[1]
    assert_within_margins(document, "A4")


@both_systems
@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_the_summary_and_the_reference_take_one_page(printed, start, tmp_path, system, paper, size):
    workspace = start(system)
    party = workspace.sheets("party")
    (summary,) = printed(papers.party_summary(workspace.campaign, party), paper)
    assert all(one.name in summary for one in party)
    (reference,) = printed(papers.rules_reference(workspace.campaign), paper)
    assert workspace.system.author in reference
    assert size_in(tmp_path / "out.pdf") == size


def test_a_sheet_has_its_figure_attacks_spells_and_task_chances(printed, start):
    workspace = start()
    odo = next(one for one in workspace.sheets("party") if one.name == "Brother Odo")
    text = letters(" ".join(printed(papers.character_sheet(workspace.campaign, odo))))
    # ST 12 gives an arm 4 HP. Close the cut is hard: 7 + 3 for IQ + level 4 − minimum 1.
    for expected in (
        "Right arm HP 4/4 · DR 2",
        "Dead at −12",
        "Mace 4 5",
        "Close the cut 13 84%",
        "Set a bone Physician",
    ):
        assert letters(expected) in text


def test_a_beasts_figure_names_its_locations_and_a_key_needs_boxes(printed):
    campaign = starter_campaign(SYSTEMS["cran"])
    spider = make_swordsman("Spider", 10, "foe").but(body="eight-legs")
    [page] = printed(papers.character_sheet(campaign, spider))
    assert all(f"{side}leg{number}" in letters(page) for side in "RL" for number in range(1, 5))
    [page] = printed(papers.character_sheet(campaign, spider.but(body="formless")))
    assert letters("White boxes") not in letters(page)


def test_a_mages_spells_come_before_the_empty_boxes(printed, start):
    workspace = start()
    mage = next(one for one in workspace.sheets("party") if one.name == "Ysolde Venn")
    pages = [letters(page) for page in printed(papers.character_sheet(workspace.campaign, mage))]
    assert letters("Ember dart") in pages[0]
    assert "".join(pages).index(letters("Frost needle")) < "".join(pages).index(letters("Hit locations"))


def test_a_beast_is_printed_with_each_of_its_locations_drawn_or_not(printed):
    campaign = starter_campaign(SYSTEMS["cran"])
    winged = campaign.entries["winged"]
    belly = winged.location("tail").but(name="soft belly", dr=7)
    drake = winged.but(id="drake", locations=(*winged.locations, belly))
    sheet = SYSTEMS["cran"].sheet_type(id="one", name="Drake", role="foe", body="drake")
    text = letters(" ".join(printed(papers.character_sheet(campaign.with_entries([drake]), sheet))))
    assert [one.name for one in drake.locations if letters(one.name.capitalize()) not in text] == []
    assert letters("Soft belly HP 2/2 · DR 7") in text
    assert letters("Right hand") not in text


def test_the_reference_has_the_campaigns_own_values(printed):
    campaign = starter_campaign(SYSTEMS["cran"])
    assert "House rules" not in printed(papers.rules_reference(campaign))[0]
    (page,) = printed(papers.rules_reference(campaign.with_house_rule("initiative", "PER + 7")))
    assert letters("Initiative is PER + 7") in letters(page)
    assert "House rules" in page


@both_systems
def test_a_blank_sheet_has_nobodys_numbers(system):
    text = markdown_of([papers.blank_sheet(starter_campaign(SYSTEMS[system]))])
    assert "Nobody" not in text
    cells = {cell.strip() for line in text.splitlines() if line.startswith("|") for cell in line.split("|")}
    assert "Agility" in cells
    assert not any(cell.lstrip("−").isdigit() for cell in cells)


@both_systems
def test_a_blank_sheet_splits_no_table_on_the_shorter_paper(printed, system):
    front, back = printed(papers.blank_sheet(starter_campaign(SYSTEMS[system])), "Letter")
    assert "Attacks" in front
    assert "continued" not in back


def test_secrets_stay_off_what_the_players_get(start):
    workspace = start()
    odo = next(one for one in workspace.sheets("party") if one.name == "Brother Odo")
    names = ("Bind a wound", "Back from the brink", "Higher ground")

    def handed_out(campaign):
        return markdown_of([papers.character_sheet(campaign, odo), papers.rules_reference(campaign)])

    campaign = workspace.campaign
    assert all(name in handed_out(campaign) for name in names)
    hidden = [replace(one, secret=True) for one in campaign.entries.values() if one.name in names]
    assert not any(name in handed_out(campaign.with_entries(hidden)) for name in names)


@both_systems
def test_every_starter_foe_and_object_has_a_sheet(start, system):
    workspace = start(system)
    foes = workspace.sheets("foe")
    text = markdown_of([papers.character_sheet(workspace.campaign, one) for one in foes])
    assert [line[2:] for line in text.splitlines() if line.startswith("# ")] == [one.name for one in foes]


def test_users_text_stays_text(printed):
    system = SYSTEMS["cran"]
    sheet = system.sheet_type(id="tom", name="<b>Tom & Jerry", notes="<i>not</i> | a [link](x)")
    document = papers.character_sheet(starter_campaign(system), sheet)
    assert "<b>Tom & Jerry" in printed(document)[0]
    assert r"# \<b\>Tom \& Jerry" in markdown_of([document])
    assert r"\<i\>not\</i\> \| a \[link\](x)" in markdown_of([document])
    assert "<i>not</i> | a [link](x)" in "".join(printed(document))

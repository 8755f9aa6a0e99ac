from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.exchange.notes import as_markdown, note_lines, plain_text, read_line
from cran_desktop.exchange.printouts import papers
from cran_desktop.exchange.printouts.as_markdown import markdown_of
from cran_desktop.exchange.printouts.for_phone import phone_page
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.viewmodels.shared.note_marks import Typed, with_next_item, with_opening, with_style


@pytest.mark.parametrize(
    "note",
    [
        "Owes Tam 5 gold\nHates boats\n\nBorn in Carrow",
        "Finds 2d6*10 gold and 3d6*10 silver, or (2+1)*4*5",
        "3. third\n7. seventh\n1066. a year",
        "+ 2 to hit\n-\n#1 enemy\n5 * 3 * 2",
        "my_secret_file.txt, R&amp;D, C:\\Users\\me, `tick`",
        "<b>bold</b> <img src='x.png'> <!-- aside -->",
        "![map](x.png) [site](page.html) <mailto:a@b>\n[1]: a footnote",
        "Title\n=====",
    ],
)
def test_plain_notes_html_links_and_pictures_read_as_they_were_typed(note):
    assert plain_text(note) == note
    assert not any(run.styles for line in note_lines(note) for run in line.runs)


def test_marks_become_styles():
    heading, item, quote, rule = note_lines("## Debts\n  * **5 *gold*** ~~paid~~\n> \\*sic\\*\n---")
    assert (heading.heading, heading.text) == (2, "Debts")
    assert (item.marker, item.indent) == ("•", 1)
    assert [(run.text, run.styles) for run in item.runs] == [
        ("5 ", ("strong",)), ("gold", ("strong", "em")), (" ", ()), ("paid", ("s",))
    ]  # fmt: skip
    assert (quote.quoted, quote.text, rule.is_rule) == (True, "*sic*", True)


@given(st.lists(st.sampled_from([*"*_~\\#>-+ a1.<[é", "**", "~~", "\t", "🐉"]), max_size=12).map("".join))
def test_each_run_is_where_it_says_and_no_word_is_lost(typed):
    line = read_line(typed)
    assert all(typed.startswith(run.text, run.start) for run in line.runs)
    assert line.text.count("a") == typed.count("a") == as_markdown(line).count("a")


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_note_is_formatted_on_the_phone_and_in_markdown_and_fetches_nothing(system):
    campaign = starter_campaign(system)
    sheet = system.sheet_type(id="a", name="Ansa", player="Jo")
    sheet = replace(sheet, notes="# Debts\n* **Tam** <img src=x>\n![a](x.png)")
    page = phone_page(campaign, sheet)
    assert "<strong>Tam</strong><span> &lt;img src=x&gt;</span>" in page
    assert "<img" not in page
    assert "played by Jo" in page
    written = markdown_of([papers.character_sheet(campaign, sheet)])
    assert "### Debts  \n* **Tam** \\<img src=x\\>  \n!\\[a\\](x.png)" in written


def after(change, text, *arguments):
    """The selection is between two bars, or the cursor at one."""
    start = text.index("|")
    end = max(start, text.rindex("|") - 1)
    text, start, end = change(Typed(text.replace("|", ""), start, end), *arguments)
    return f"{text[:start]}|{text[start:end]}{'|' if end > start else ''}{text[end:]}"


@pytest.mark.parametrize(
    ("before", "style", "expected"),
    [
        ("a |big| dog", "strong", "a **|big|** dog"),
        ("a **|big|** dog", "strong", "a |big| dog"),
        ("a |**big** |dog", "strong", "a |big| dog"),
        ("a **|big|** dog", "em", "a ***|big|*** dog"),
        ("a b|ig dog", "em", "a *b|ig* dog"),
        ("a |", "strong", "a **|**"),
        ("a **|**", "strong", "a |"),
        ("a **big dog|**", "strong", "a **big dog**|"),
        ("|* one\n* two|", "s", "* ~~|one~~\n* ~~two|~~"),
    ],
)
def test_a_style_is_given_and_taken_away(before, style, expected):
    assert after(with_style, before, style) == expected


def test_lines_become_lists_and_enter_goes_on_with_them():
    assert after(with_opening, "|a\n\n# b|\nc", "numbers") == "|1. a\n\n2. b|\nc"
    assert after(with_opening, "* a|", "list") == "a|"
    assert after(with_opening, "a\n|", "heading") == "a\n# |"
    assert after(with_next_item, "9) a|") == "9) a\n10) |"
    assert after(with_next_item, "* a\n* |") == "* a\n|"
    assert with_next_item(Typed("# a", 3, 3)) is None

"""What is typed: notes in Markdown, and numbers."""

from contextlib import suppress
from html.parser import HTMLParser
from random import Random

from cran_desktop.exchange import notes
from cran_desktop.exchange.printouts.note_html import as_html
from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.core.engine import Roll, read_typed
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.fight.add_combatants import read_request
from cran_desktop.viewmodels.shared import note_marks
from cran_desktop.viewmodels.shared.typed_numbers import NumberFormat

NOTE_WORDS = [
    *"*_~\\#>-+`[]()!<&|\t\n\n\r   ",
    *("**", "***", "~~", "---", "1.", "12) ", "- ", "# ", "> ", "2d6*10", "word", "a", "Łoś", "😀", "דוד"),
    *("<b>", "<img src=x>", "&amp;", "\0", "\x0c", "\x85", "\u2028", "\xa0", "٣. ", "9" * 12),
]
NUMBER_WORDS = [
    *"0123456789+-−=.,'/× ",
    *("00", "1e9", "½", "²", "٣", "\xa0", "kg", "lb", " ft", "m", '"', "%", "x", "nan", "inf", "9" * 5000),
]
_OWN_TAGS = {"div", "p", "span", "hr", *notes.MARKS, *(f"h{level}" for level in range(1, 7))}


class _OnlyOwnTags(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag in _OWN_TAGS, f"A note's text became the tag {tag}."


def use_note(text):
    lines = notes.note_lines(text)
    _OnlyOwnTags().feed(as_html(lines))
    for line in lines:
        notes.as_markdown(line)
    assert _letters(notes.plain_text(text)) == _letters(text), "A note lost some of its words."


def _letters(text):
    return [one for one in text if one.isalnum()]


def edit_note(path):
    """Reads it, and gives each command of the Format menu for some part of it."""
    text = path.read_bytes().decode()
    use_note(text)
    typed = note_marks.Typed(text, *sorted(Random(text).choices(range(len(text) + 1), k=2)))
    edits = [
        *(note_marks.with_style(typed, style) for style in notes.MARKS),
        *(note_marks.with_opening(typed, kind) for kind in note_marks._KINDS),
        note_marks.with_next_item(typed._replace(end=typed.start)) or typed,
    ]
    for edited in edits:
        assert 0 <= edited.start <= edited.end <= len(edited.text), "The selection left the note."
        assert [*filter(str.isalpha, edited.text)] == [*filter(str.isalpha, text)], "Formatting lost words."


def use_number(path):
    """In each kind of field. It is refused only if a plain one refuses it."""
    text = path.read_bytes().decode()
    read_request(text)
    with suppress(Refusal):
        read_typed(Roll(key="roll", who="", title="Roll", dice=parse_dice("3d6")), text)
    for unit in ("kg", "m"):
        with suppress(Refusal):
            NumberFormat(-1000, 1000, 3, unit, running_total=True, decimal_mark=",", group_mark=".").read(
                text
            )
    assert -1000 <= NumberFormat(-1000, 1000, 2).read(text) <= 1000

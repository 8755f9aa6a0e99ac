"""Sentences with Hebrew names read from left to right, as Qt lays them out."""

import pytest
from PySide6.QtGui import QTextDocument

from cran_desktop.views.kit import ElidedLabel, label, literal
from cran_desktop.views.kit.bidi import in_reading_order

AVI = "אבי"
GOBLIN = "שד קטן 2"


def from_left_to_right(text, *words):
    document = QTextDocument(text)
    document.size()
    line = document.firstBlock().layout().lineAt(0)
    return sorted(words, key=lambda word: sum(line.cursorToX(text.index(word) + at)[0] for at in (0, 1)))


def elided(text):
    made = ElidedLabel(text)
    made.resize(2000, 20)
    return made.shown_text()


@pytest.mark.parametrize("drawn", [lambda text: label(text).text(), elided, literal])
def test_a_sentence_that_begins_with_a_hebrew_name_keeps_its_order(qapp, drawn):
    sentence = f"{AVI} misses {GOBLIN}."
    assert from_left_to_right(sentence, AVI, "misses", GOBLIN) == [GOBLIN, "misses", AVI]
    assert from_left_to_right(drawn(sentence), AVI, "misses", GOBLIN, ".") == [AVI, "misses", GOBLIN, "."]


def test_names_in_a_list_and_a_number_after_one_keep_their_places(qapp):
    drawn = in_reading_order(f"{AVI}, {GOBLIN}: 7 damage")
    assert from_left_to_right(drawn, AVI, GOBLIN, "7", "damage") == [AVI, GOBLIN, "7", "damage"]


@pytest.mark.parametrize("text", ["Żaneta misses 李明.", f"{AVI} {GOBLIN}, 1d6."])
def test_other_text_is_left_as_it_is(text):
    assert in_reading_order(text) == text

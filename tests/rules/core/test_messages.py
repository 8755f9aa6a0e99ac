import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

import cran_desktop
from cran_desktop.exchange.files.documents import as_data, validated
from cran_desktop.rules.core.explained import GM, Sum
from cran_desktop.rules.core.messages import Amount, Message, Named, Person, message, rendered


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("{x}", -2, "−2"),
        ("{x}", 1.50, "1.5"),
        ("{x:signed}", 0, "+0"),
        ("{x:signed}", Amount(-1, "ansa"), "−1"),
        ("{x:percentile}", 7, "07"),
        ("{x:day|days}", 1, "1 day"),
        ("{x:day|days}", 3, "3 days"),
        ("the {x:lower}", Named("axe", "Axe"), "the axe"),
        ("{x}", ("ST", 12), "ST, 12"),
    ],
)
def test_styles(template, value, text):
    assert str(message("test", template, x=value)) == text


def test_a_name_with_braces_stays_text():
    assert (
        str(message("test", "{who} hits {whom}.", who=Person("a", "{whom}"), whom="Bram"))
        == "{whom} hits Bram."
    )


def test_a_message_in_a_file_cannot_multiply_itself():
    text = "ha"
    for _ in range(30):
        text = message("test", "{x}" * 10, x=text)
    assert str(text) == "ha"


def test_a_brief_rendering_keeps_only_the_terms_in_which_the_gm_had_a_hand():
    usual = Sum.of("Sword", 4).plus("AG", 1)
    told = [message("test", "AT{terms}", terms=one.aside()) for one in (usual, usual.plus(GM, -1))]
    assert [rendered(one, brief=True) for one in told] == ["AT", "AT (Sword 4, AG +1, GM −1)"]


def test_every_kind_of_argument_is_stored_as_what_it_is():
    inner = message("inner", "{a}{b}", a=Amount(3, "ansa"), b=Sum.of("ST", 2).aside())
    told = message(
        "test", "", public="", who=Person("a", "7"), what=Named("b", "Axe", True), listed=(inner, "7", 7, 0.5)
    )
    assert validated(Message, as_data(told)) == told


def written_messages():
    for path in Path(cran_desktop.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "message":
                key, template = map(ast.literal_eval, node.args)
                yield key, template, {one.arg for one in node.keywords} - {"public"}


def test_each_key_has_one_template_that_uses_each_argument_once():
    templates = defaultdict(set)
    for key, template, arguments in written_messages():
        templates[key].add(template)
        placeholders = re.findall(r"\{(\w+)", template)
        assert len(placeholders) == len(set(placeholders)), key
        assert arguments <= set(placeholders), key
    assert len(templates) > 100
    assert {key: texts for key, texts in templates.items() if len(texts) > 1} == {}

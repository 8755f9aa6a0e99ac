import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.quantities import parse_quantity, read_quantity


@pytest.mark.parametrize("mark", [".", ",", ""])
@pytest.mark.parametrize(
    ("text", "unit", "number"),
    [
        ("12,5", "", 12.5),
        ("12.5", "", 12.5),
        ("0,250", "", 0.25),
        (",5", "", 0.5),
        ("1 200", "", 1200),
        ("1\u202f200,5", "", 1200.5),
        ("1.250,5", "", 1250.5),
        ("1,250,000", "", 1_250_000),
        ("1’250", "", 1250),
        ("− 3", "", -3),
        ("1½", "", 1.5),
        ("1 1/4 kg", "kg", 1.25),
        ("3e-1", "", 0.3),
        ("300 ft", "m", 91.44),
        ("10′", "m", 3.048),
        ("8 Lbs.", "kg", 3.629),
        ("5 chp", "chp", 5),
    ],
)
def test_a_clear_number_means_the_same_in_every_language(text, unit, number, mark):
    assert read_quantity(text, unit, mark) == number


def test_the_users_own_mark_settles_what_could_be_either():
    assert [read_quantity("1,250", mark=mark) for mark in ".,"] == [1250, 1.25]
    with pytest.raises(Refusal, match=r"could be 1\.25 or 1250"):
        read_quantity("1,250")


@pytest.mark.parametrize(
    "text", ["", "lots", "1,2,3", "20/60", "1-6", "10¹", "about 5", "--2", "2 3", "9" * 41]
)
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(Refusal, match="is not a number"):
        read_quantity(text, mark=".")


@pytest.mark.parametrize(("text", "unit"), [("2 m", "kg"), ("3 hexes", "m"), ("10k", ""), ("25¢", "")])
def test_a_unit_is_never_dropped(text, unit):
    with pytest.raises(Refusal, match="cannot be in"):
        read_quantity(text, unit)


def test_a_whole_number_is_rounded_only_where_it_was_converted():
    assert read_quantity("60 mph", "km/h", whole=True) == 97
    with pytest.raises(Refusal, match="not a whole number"):
        read_quantity("1.5", whole=True)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Cr10", ("cr", 10, "")),
        ("Cr. 10", ("cr", 10, "")),
        ("$.50", ("$", 0.5, "")),
        ("-$2k", ("$", -2, "k")),
    ],
)
def test_the_words_around_a_number_are_kept(text, parts):
    quantity = parse_quantity(text)
    assert (quantity.prefix, quantity.number(), quantity.unit) == parts

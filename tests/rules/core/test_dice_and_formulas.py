from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cran_desktop.rules.core.dice import D100, THREE_D6, parse_dice
from cran_desktop.rules.core.engine import Roll, read_typed
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import percent, percents
from cran_desktop.rules.core.formula import evaluate


@pytest.mark.parametrize(("text", "dice"), [
    ("3d6", "3d6"), (" D6 + 1 ", "1d6+1"), ("d%", "1d100"), ("1d3−1", "1d3-1"),
    ("1d10+1d6+2d10", "3d10+1d6"), ("2d6-1d4", "2d6-1d4"), ("5", "5"),
    ("1d6 + -1", "1d6-1"), ("1d6+−1", "1d6-1"), ("1d6 + +2", "1d6+2"), ("1d6 - -1", "1d6+1"), ("1d6-+1", "1d6-1"),
    ("1d6 + (-1)", "1d6-1"), ("1d6-(-1)", "1d6+1"), ("1d6+(2)", "1d6+2"), ("2d6 + -1d4", "2d6-1d4"),
])  # fmt: skip
def test_dice_are_read_as_people_write_them(text, dice):
    assert str(parse_dice(text)) == dice


@pytest.mark.parametrize(("text", "cause"), [
    ("", "missing"), ("1d", "cannot be read"), ("2d6 3", "cannot be read"), ("1d6*2", "cannot be read"),
    ("1d6--1", "cannot be read"), ("1d6+-+1", "cannot be read"), ("1d6 + - - 1", "cannot be read"),
    ("1d6+-", "cannot be read"), ("1d6(2)", "cannot be read"), ("1 + -6", "no die"),
    ("0d6", "at least one die"), ("1d0", "at least one side"), ("101d6", "too many dice"),
    ("1d99999", "too large"), ("1d6+999999", "adds too much"), ("1+" * 60 + "1", "at most 100 characters"),
])  # fmt: skip
def test_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_dice(text)


@given(st.lists(st.tuples(st.sampled_from([1, -1]), st.integers(1, 8)), min_size=1, max_size=4))
def test_a_distribution_agrees_with_brute_force(dice):
    parsed = parse_dice("".join(f"{sign:+}d{sides}" for sign, sides in dice))
    ways = Counter(
        map(sum, product(*([sign * face for face in range(1, sides + 1)] for sign, sides in dice)))
    )
    assert list(parsed.totals) == sorted(ways)
    assert all(
        parsed.chance(range(total, total + 1)) == Fraction(ways[total], ways.total()) for total in ways
    )


@pytest.mark.parametrize(("dice", "text", "answer"), [
    (THREE_D6, " 12 ", 12), (THREE_D6, "4+2+6", 12), (THREE_D6, "4 2 6", 12), (D100, "00", 100), (D100, "07", 7),
    (THREE_D6, "=30", "30"), (D100, "40 7", 47), (D100, "00+7", 7),
])  # fmt: skip
def test_a_roll_is_typed_as_a_total_as_dice_or_as_a_ruling(dice, text, answer):
    assert read_typed(Roll("damage", "", "", dice), text) == answer


@pytest.mark.parametrize("text", ["", "2", "19", "ten", "1.5", "=lots", "9" * 5000])
def test_an_impossible_roll_is_refused(text):
    with pytest.raises(Refusal):
        read_typed(Roll("damage", "", "", THREE_D6), text)


@pytest.mark.parametrize(("dice", "text"), [("1d100", "4 7"), ("3d6", "1 2"), ("1d6+2", "3+2")])
def test_numbers_that_are_not_one_for_each_die_are_not_added_up(dice, text):
    with pytest.raises(Refusal, match="type the total"):
        read_typed(Roll("damage", "", "", parse_dice(dice)), text)


@pytest.mark.parametrize(("formula", "value"), [
    ("floor((ST + 2 × ag) / 5)", 7), ("2 ^ (AG − 10)", 8), ("AG – 10", 3),
    ("round(5 / 2)", 3), ("floor(ST / 49 * 49)", 11),
    ("1 if ST > AG else 2", 2),
])  # fmt: skip
def test_formulas_are_exact_and_forgiving(formula, value):
    assert evaluate(formula, ST=11, AG=13) == value


@pytest.mark.parametrize(("formula", "cause"), [
    ("ST +", "cannot be read"), ("IQ", "unknown"), ("ST / 0", "divides by zero"), ("9 ^ 9 ^ 9", "runs away"),
    ("sqrt(-1)", "does not exist"), ("ST.real", "only numbers"), ("'a' * 9", "only numbers"),
    ("floor()", "wrong things"), ("1+" * 200 + "1", "longer than"),
])  # fmt: skip
def test_bad_formulas_are_refused_with_the_cause(formula, cause):
    with pytest.raises(Refusal, match=cause):
        evaluate(formula, ST=11)


def test_a_chance_reads_0_or_100_only_when_it_is():
    chances = [0, Fraction(1, 216), Fraction(1, 8), Fraction(215, 216), 1]
    assert [percent(chance) for chance in chances] == ["0%", "<1%", "13%", ">99%", "100%"]


def test_a_chance_reads_the_same_as_a_fraction_and_as_a_float():
    assert percent(57 / 200) == "29%"
    for ways in range(1001):
        assert percent(ways / 1000) == percent(Fraction(ways, 1000))


def test_the_parts_of_a_whole_add_up_to_100_and_the_main_one_reads_as_it_does_alone():
    assert percents([Fraction(3, 8), Fraction(5, 8)], main=-1) == ["37%", "63%"]
    assert percents([1 / 3, 1 / 3, 1 / 3, 0]) == ["33%", "34%", "33%", "0%"]
    assert percents([0.004, 0.996]) == ["<1%", ">99%"]
    for first in range(3, 200, 7):
        for second in range(3, 211 - first, 5):
            shares = [Fraction(ways, 216) for ways in (first, second, 3, 213 - first - second)]
            shown = percents(shares)
            numbers = [int(one.removesuffix("%")) for one in shown]
            assert sum(numbers) == 100
            assert shown[0] == percent(shares[0])
            assert all(abs(number - 100 * share) < 1 for number, share in zip(numbers, shares, strict=True))

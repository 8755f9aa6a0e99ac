from dataclasses import replace
from random import Random

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.shared.typed_numbers import NumberFormat

WEIGHT = NumberFormat(0, 1_000_000, 3, "kg")
RANGE = NumberFormat(0, 100_000, 3, "m")
MONEY = NumberFormat(-(10**12), 10**12, 2, running_total=True)
MODIFIER = NumberFormat(-99, 99)
COUNT = NumberFormat(0, 1_000_000)
HOURS = NumberFormat(1, 100, unit="hours")
LOCALES = {"en": (".", ","), "de": (",", "."), "fr": (",", "\u202f"), "ch": (".", "’")}


def local(number_format, locale):
    decimal_mark, group_mark = LOCALES[locale]
    return replace(number_format, decimal_mark=decimal_mark, group_mark=group_mark)


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        (MONEY, "12,5", 12.5),
        (MONEY, "12.5", 12.5),
        (MONEY, "1 200", 1200),
        (MONEY, "1.200,50", 1200.5),
        (MONEY, "1,200.50", 1200.5),
        (MONEY, "+50", 150),
        (MONEY, "-10", 90),
        (MONEY, "20+5", 25),
        (MONEY, "- 0,1 - 0.2", 99.7),
        (MONEY, "=-10", -10),
        (MONEY, "0-10", -10),
        (MONEY, "–10", 90),
        (MONEY, "−15", -15),
        (WEIGHT, "0,5", 0.5),
        (WEIGHT, "0.25", 0.25),
        (WEIGHT, "0,125", 0.125),
        (WEIGHT, "8 lb", 3.629),
        (WEIGHT, "500g", 0.5),
        (RANGE, "300 ft", 91.44),
        (MODIFIER, "-2", -2),
        (MODIFIER, "+2", 2),
        (HOURS, "1 hour", 1),
        (HOURS, "8 Hours", 8),
    ],
)
def test_a_number_means_the_same_in_every_locale(locale, field, typed, meant):
    assert local(field, locale).read(typed, present=100) == meant


@pytest.mark.parametrize(
    ("locale", "field", "typed", "meant"),
    [
        ("en", WEIGHT, "1,200", 1200),
        ("en", WEIGHT, "1.200", 1.2),
        ("de", WEIGHT, "1,200", 1.2),
        ("de", COUNT, "1.200", 1200),
        ("fr", WEIGHT, "1,200", 1.2),
    ],
)
def test_the_locale_settles_three_digits_after_a_mark_where_it_is_certain(locale, field, typed, meant):
    assert local(field, locale).read(typed) == meant


@pytest.mark.parametrize(
    ("locale", "field", "typed", "cause"),
    [
        ("de", WEIGHT, "1.200", "could be 1.2 or 1200"),
        ("fr", MONEY, "+1.200", "could be 1.2 or 1200"),
        ("ch", WEIGHT, "1,200", "could be 1.2 or 1200"),
        ("en", COUNT, "1.5", "not a whole number"),
        ("de", COUNT, "1,200", "not a whole number"),
        ("en", MONEY, "0.125", "more than 2 decimals"),
        ("en", MONEY, "20+", "not a number or a sum"),
        ("en", MONEY, "=", "not a number or a sum"),
        ("en", MONEY, "10 gp", "gp"),
        ("en", MODIFIER, "2+2", "not a number"),
        ("en", MODIFIER, "100", "from −99 to 99, not 100"),
        ("en", WEIGHT, "-1", "from 0 to 1000000 kg"),
        ("en", WEIGHT, "3 ft", "in kg"),
        ("en", WEIGHT, "1,2,3", "not a number"),
        ("en", COUNT, "1d6", "not a number"),
        ("en", COUNT, " ", "Type a number"),
    ],
)
def test_what_is_in_doubt_or_does_not_fit_is_refused_with_the_cause(locale, field, typed, cause):
    with pytest.raises(Refusal, match=cause):
        local(field, locale).read(typed)


@pytest.mark.parametrize("locale", LOCALES)
def test_what_a_field_writes_is_never_read_as_another_number(locale):
    random = Random(1)
    for field in (WEIGHT, MONEY, MODIFIER, HOURS):
        for _ in range(200):
            value = round(random.uniform(max(field.low, -2000), min(field.high, 2000)), field.decimals)
            try:
                assert local(field, locale).read(field.written(value), present=7) == value
            except Refusal:
                assert (LOCALES[locale][0], field) == (",", WEIGHT)

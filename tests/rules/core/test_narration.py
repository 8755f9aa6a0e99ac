"""Sentences joined as a person would tell them."""

import pytest

from cran_desktop.rules.core.messages import Message, Person
from cran_desktop.rules.core.narration import narrated

PEOPLE = {"a": Person("1", "Ansa"), "b": Person("2", "Bram")}
CASTS = ("cast", "{a} casts Spark on {b}.")
HURT = ("hurt", "{b} takes 4 damage.")
STUNNED = ("stunned", "{b} is stunned.")
SPARED = ("effect.resisted_fire", "{b} does not catch fire.")


@pytest.mark.parametrize(
    ("sentences", "told"),
    [
        ([CASTS], "Ansa casts Spark on Bram."),
        ([CASTS, HURT, STUNNED], "Ansa casts Spark on Bram, who takes 4 damage and is stunned."),
        ([CASTS, ("lasts", "It lasts."), HURT], "Ansa casts Spark on Bram. It lasts. Bram takes 4 damage."),
        ([STUNNED, ("prone", "{b} is prone.")], "Bram is stunned and prone."),
        ([HURT, SPARED], "Bram takes 4 damage, but does not catch fire."),
        ([HURT, ("health.dies", "{b} dies."), SPARED], "Bram takes 4 damage and dies."),
    ],
)
def test_sentences_about_one_person_become_one(sentences, told):
    assert narrated([Message(key, template, PEOPLE) for key, template in sentences]) == told

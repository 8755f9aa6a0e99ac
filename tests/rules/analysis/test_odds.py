from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from cran_desktop.rules.analysis.odds import odds_of
from cran_desktop.rules.combat import play
from cran_desktop.rules.core.engine import Choice, GivenAnswer, run
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.fighting import BOW, USUAL, fight, intention, prompt_after


def brute_force(start, given=()):
    """Every total of every roll, with the chances counted die by die."""
    progress = run(start(), given, lambda _: None)
    prompt = progress.prompt
    if prompt is None:
        return [(progress.result, Fraction(1))]
    if isinstance(prompt, Choice):
        ways = Counter([prompt.best])
    else:
        dice = [range(1, sides + 1) for count, sides in prompt.dice.groups for _ in range(count)]
        ways = Counter(map(sum, product(*dice)))
    return [
        (outcome, chance * count / ways.total())
        for answer, count in ways.items()
        for outcome, chance in brute_force(start, (*given, GivenAnswer(prompt.key, answer)))
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_exact_odds_agree_with_brute_force(system):
    attacker, defender, command = {
        "cran": ({"level": 6}, {"shield": {"pr": 1, "hp": 8}, "dr": 4}, {"location": "left arm"}),
        "d100": (
            {"weapon": USUAL["d100"]["weapon"] | {"damage": "1d4"}},
            {"characteristics": {"Endurance": 6}},
            {},
        ),
    }[system]
    odds = checked_odds(fight(system, attacker, defender), command)
    assert set(odds.results) == set(SYSTEMS[system].results)
    assert len(odds.marks) >= 2


@pytest.mark.parametrize(
    ("attacker", "defender", "command", "mark"),
    [
        ({"attributes": {"ST": 12}}, {}, {"location": "right hand", "manoeuvre": "press"}, "dropped"),
        ({}, {"shield": {"pr": 3, "hp": 8}}, {"manoeuvre": "heavy-blow"}, "shattered"),
        ({"weapon": BOW, "level": 9}, {"dr": 2}, {"distance": 30, "location": "left eye"}, "crippled"),
        (
            {"weapon": BOW},
            {"shield": {"pr": 2, "hp": 6}},
            {"distance": 90, "situations": ("unaware",)},
            "stunned",
        ),
    ],
)
def test_the_odds_of_each_kind_of_attack_agree_with_brute_force(attacker, defender, command, mark):
    assert 0 < checked_odds(fight("cran", attacker, defender), command).marks[mark] < 1


def checked_odds(scene, command):
    def start():
        return play.action_of(scene, intention(scene, **command))

    results, marks, damage = Counter(), Counter(), 0
    for outcome, chance in brute_force(start):
        results[outcome.result.verdict] += chance
        marks.update(dict.fromkeys(outcome.result.marks, chance))
        damage += chance * outcome.result.damage
    odds = odds_of(start)
    assert (odds.results, odds.marks, odds.expected_damage) == (results, marks, damage)
    assert sum(results.values()) == 1
    return odds


def test_damage_totals_that_do_the_same_are_followed_as_one():
    """Level 4 adds 2 to the die."""
    scene = fight("cran", {}, {"dr": 4, "shield": {"pr": 2, "hp": 5}})
    assert prompt_after(scene, "block", "hit").distinct_totals() == ((1, 2), (3, 1), (4, 1), (5, 1), (6, 1))
    assert prompt_after(scene, "block", "shield").distinct_totals() == ((1, 2), (3, 4))

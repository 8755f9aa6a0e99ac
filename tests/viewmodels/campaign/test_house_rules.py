import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.campaign.house_rules import HouseRules, RuleFilter
from cran_desktop.viewmodels.campaign.rule_value import End, Resize, RuleValue


def rules_at(workspace, key):
    rules = HouseRules(workspace)
    rules.choose(key)
    rules.refresh()
    return rules


def test_a_preset_becomes_house_rules_and_says_whom_it_makes_illegal(start, finish):
    rules = rules_at(start(), "starting_chp")
    rules.chosen.use_preset("Gritty")
    rules.set_filter(RuleFilter(only_house=True))
    rules.refresh()
    assert [row.key for row in rules.rows()] == ["starting_chp", "starting_exp"]
    assert (rules.chosen.state().presets_in_force, rules.state().origin) == (("Gritty",), "house")
    assert str(rules.workspace.history.to_undo.name) == "the gritty budgets"
    assert finish(rules.usage).state().makes_illegal
    rules.reset_all()
    rules.refresh()
    assert rules.list_state().is_empty


def test_revealing_a_rule_lifts_the_filter_that_hides_it(start):
    rules = rules_at(start(bare=True), "starting_chp")
    rules.set_filter(RuleFilter(only_house=True))
    rules.reveal("move")
    assert (rules.key, rules.filter) == ("move", RuleFilter())


def test_a_formula_is_previewed_without_becoming_the_rule(start):
    workspace = start(bare=True)
    move = RuleValue(workspace, "move")
    sound = move.preview("ST + 1", move.typical_values())
    assert ("10", "6", "11") in [row.cells for row in sound.rows]
    wrong = move.preview("luck", move.typical_values())
    assert (sound.is_sound, wrong.is_sound, wrong.rows[0].cells[2]) == (True, False, "?")
    assert workspace.history.to_undo is None


def test_a_table_grows_by_its_last_step_and_keeps_its_first_row(start):
    workspace = start(bare=True)
    key = next(
        key for key, one in workspace.campaign.settings.items() if one.label == "Cost of a skill level"
    )
    costs = RuleValue(workspace, key)
    costs.resize(Resize(End.LAST, grows=True))
    *_, first, second, added = costs.state().rows
    assert (added.value - second.value, added.usual) == (second.value - first.value, "")
    with pytest.raises(Refusal, match="starts at 1"):
        costs.resize(Resize(End.FIRST, grows=False))

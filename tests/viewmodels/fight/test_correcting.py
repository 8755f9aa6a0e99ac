"""Correcting an earlier line of the log, with no widget."""

from dataclasses import replace
from random import Random

import pytest

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.pack import correctable
from cran_desktop.rules.combat import rulings
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.model.effects import Condition, ConditionEffect, DamageEffect, ResistanceRoll
from cran_desktop.viewmodels.fight.correcting import Correcting, Entries, TypedBlow
from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.viewmodels.files import exports
from cran_desktop.viewmodels.files.incoming_files import add_whole_campaign
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.fighting import make_swordsman
from tests.rules.fighting import fight

MISSES = Entries(False, ())


def lines(model):
    return model.log.state().lines


def said(model):
    return lines(model)[-1].line.text


def hurt(model, who, amount, location="body"):
    model.rulings(who).harm(Harm(amount=amount, location=location))
    return lines(model)[-1].number


def correct(model, number, entries, *rolls):
    rolling = Correcting(model.fights, number).rolling(entries)
    rolling.begin()
    if rolls:
        rolling.answer(0, *rolls)
    assert rolling.is_over


def to(amount, location="body", before_armour=False):
    return Entries(True, (TypedBlow(str(amount), location, before_armour),))


def vitals(model, who):
    return model.fights.scene.vitals(who)


def test_a_lighter_hit_brings_back_someone_whom_a_later_one_felled_and_undo_fells_them_again(model):
    first = hurt(model, "Troll", 7)
    hurt(model, "Troll", 4)
    correct(model, first, to(2))
    assert (
        said(model)
        == "The GM corrects round 1. Troll is hit for 2, not 7. Troll is back in the fight and is not stunned."
    )
    assert (vitals(model, "Troll").health, vitals(model, "Troll").alerts) == ("4/10 HP", ())
    assert [one.number for one in lines(model) if one.line.tone == "struck"] == [first]
    model.workspace.undo()
    assert vitals(model, "Troll").state == "unconscious"
    assert "struck" not in [one.line.tone for one in lines(model)]


def test_a_hit_that_is_moved_to_a_limb_asks_only_for_the_roll_that_is_new(model):
    first = hurt(model, "Orc", 4)
    hurt(model, "Orc", 1)
    correct(model, first, to(4, "left arm"), 9)
    wounds = model.fights.scene.sheets["Orc"].wounds
    assert (wounds.at("left arm").damage, wounds.at("left arm").permanent, wounds.general) == (4, False, 5)
    correct(model, first, to(5, "left arm"))
    correct(model, lines(model)[-1].number, MISSES)
    assert model.fights.scene.sheets["Orc"].wounds == replace(wounds, general=1, injuries=())


def test_a_miss_becomes_a_hit_and_whose_turn_it_is_stays(model):
    model.prompting.submit("3")
    missed = lines(model)[-1].number
    correct(model, missed, to(3, before_armour=True))
    assert said(model) == "The GM corrects round 1. Orc is hit for 3 after all."
    assert (vitals(model, "Orc").health, model.fights.scene.fight.acting) == ("7/10 HP", "Orc")


def test_a_condition_that_never_was_takes_its_later_harm_with_it(model):
    burning = Condition(name="Burning", turns=3, each_turn=(DamageEffect(dice="2"),))
    model.rulings("Orc").add_condition(burning)
    given = lines(model)[-1].number
    model.fights.change("skipping", rulings.skip_turn)
    model.prompting.submit("")
    assert vitals(model, "Orc").damage == 2
    correct(model, given, Entries(True, (), frozenset({"Burning"})))
    assert said(model) == "The GM corrects round 1. Orc was never burning."
    assert (vitals(model, "Orc").damage, model.fights.scene.sheets["Orc"].conditions) == (0, ())


def test_players_read_no_foes_number_in_a_correction_and_nothing_of_one_who_is_hidden(model):
    model.fights.change("hiding", lambda scene: scene.with_combatant("Troll", hidden=True))
    for who in ("Orc", "Troll"):
        correct(model, hurt(model, who, 3), to(4))
    public = model.log.markdown(with_secrets=False)
    assert "Orc is hit, but harder." in public
    assert ("Troll" in public, "4" in public, public.count("The GM corrects")) == (False, False, 1)


def test_a_line_with_no_result_and_a_correction_that_changes_nothing_are_refused(model):
    with pytest.raises(Refusal, match="no hit, miss, healing or condition"):
        Correcting(model.fights, lines(model)[0].number)
    form = Correcting(model.fights, hurt(model, "Orc", 3))
    assert form.preview(to(3)).why_not == "That is the result as it stands."
    assert "three" in form.preview(to("three")).why_not


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_wounds_after_a_correction_are_those_of_the_fight_that_should_have_been(system, start, model_of):
    random = Random(1)
    ansa, bram = fight(system).sheets.values()
    most = fight(system).vitals("Bram").limit * 2 // 3
    workspace = start(system, bare=True)

    def played(model, changes):
        numbers = []
        for change in changes:
            if change > 0:
                hurt(model, "Bram", change)
            elif vitals(model, "Bram").damage and vitals(model, "Bram").state != "dead":
                model.rulings("Bram").heal(-change, "")
            numbers.append(lines(model)[-1].number)
        return numbers

    model = model_of(workspace, [replace(ansa, role="party")], [bram])
    began = model.fights.scene.sheets["Bram"]
    for _ in range(8):
        changes = [random.randint(1, most) * sign for sign in (1, -1, 1, 1)]
        at, right = random.choice([0, 2, 3]), random.randint(1, most)
        if right == changes[at]:
            continue
        correct(model, played(model, changes)[at], to(right, "body" if system == "cran" else ""))
        corrected = vitals(model, "Bram")
        model.fights.change("again", lambda scene: scene.with_sheet(began))
        played(model, [*changes[:at], right, *changes[at + 1 :]])
        assert (corrected.health, corrected.state) == (
            vitals(model, "Bram").health,
            vitals(model, "Bram").state,
        )
        model.fights.change("again", lambda scene: scene.with_sheet(began))


def test_a_blow_that_lands_after_all_has_its_weapons_effects_and_loses_them_with_a_miss(start, model_of):
    poison = ConditionEffect(causes="poisoned", resistance=ResistanceRoll(stat="HT"))
    ansa = make_swordsman(
        "Ansa", 13, "party", effects=(DamageEffect(dice="2"), poison), effects_need_wound=True
    )
    model = model_of(start(bare=True), [ansa], [make_swordsman("Orc", 12)])
    model.prompting.submit("3")
    missed = lines(model)[-1].number

    def orc():
        return vitals(model, "Orc").damage, [one.name for one in model.fights.scene.sheets["Orc"].conditions]

    correct(model, missed, to(0))
    assert orc() == (0, [])
    correct(model, missed, to(1), 17)
    assert orc() == (3, ["Poisoned"])
    correct(model, missed, MISSES)
    assert orc() == (0, [])
    correct(model, missed, Entries(True, to(1).blows + to(2).blows), 17)
    assert orc() == (3, ["Poisoned"])


def test_a_fight_that_is_over_is_corrected_on_the_wounds_of_today_and_stuns_nobody(model):
    first = hurt(model, "Ansa", 3)
    model.rulings("Ansa").heal(1, "")
    model.fights.finish()
    correct(model, first, to(8))
    assert said(model) == "The GM corrects round 1. Ansa is hit for 8, not 3."
    assert (vitals(model, "Ansa").damage, model.fights.scene.fight.status) == (7, "over")
    assert not model.fights.scene.combatant("Ansa").stance.stunned


def test_an_export_keeps_the_latest_fights_correctable_with_the_corrections_made(
    model, tmp_path, preferences
):
    hurt(model, "Ansa", 1)
    correct(model, hurt(model, "Ansa", 4), to(2))
    model.fights.finish()
    exports.export_whole_campaign(model.workspace, path := tmp_path / "all.cranpack")
    pack = read_any(path)

    imported = FightModel(add_whole_campaign(Campaigns(model.workspace.library), pack), preferences)
    imported.workspace.changed.connect(imported.reload)
    imported.open_fight("test")
    correct(imported, lines(imported)[-2].number, to(3))
    assert (said(imported), vitals(imported, "Ansa").damage) == (
        "The GM corrects round 1. Ansa is hit for 3, not 2.",
        4,
    )
    later = replace(pack.lines[1], fight="another", evening=9)
    assert correctable([imported.fights.scene.fight], [*pack.lines, later]) == set()

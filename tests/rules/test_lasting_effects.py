"""Zones that cause and end conditions, how the log and paper tell of effects, and what stays secret."""

from dataclasses import replace

import pytest

from cran_desktop.exchange.printouts import papers
from cran_desktop.exchange.printouts.as_markdown import markdown_of
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.combat import rulings
from cran_desktop.rules.combat.fight import PARTY
from cran_desktop.rules.combat.public import Audience, public_line
from cran_desktop.rules.core.messages import Named, Person
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.model import condition_sentences
from cran_desktop.rules.model.effects import ConditionEffect, DamageEffect, HealingEffect, ResistanceRoll
from cran_desktop.rules.model.redaction import Restoration, redacted
from cran_desktop.rules.model.secrets import revealed_by
from tests.rules.fighting import edited, fight, wait, with_entries
from tests.rules.ground.fields import field, square
from tests.rules.test_effects import each_system, given, opening, said, under, with_thing, with_weapon

FLAMES = (DamageEffect(dice="1d4", damage_type="fire"),)


def with_bram_in(system="cran", **rules):
    zone = Zone(id="zone", name="Pit", corners=square(8, -1, 10, 1), **rules)
    return field((0, 0), (9, 0), system=system, zones=[zone])


def told_to_players(scene):
    audience = Audience(scene.campaign, {"Ansa"})
    lines = (public_line(one.line.rendered(), audience) for one in scene.log if not one.secret)
    return " ".join(line.text for line in lines if line)


@each_system
def test_what_a_zone_causes_first_does_harm_in_the_next_turn(system):
    scene = opening(wait(with_bram_in(system, each_turn=FLAMES, causes="burning")), 1)
    assert scene.log[-1].line.text == (
        "Bram begins the turn in Pit, takes 1 fire damage and is burning for 3 turns."
    )
    scene = opening(wait(scene, 2), 2, 1)
    assert (scene.vitals("Bram").damage, under(scene, "Bram")) == (4, ["Burning"])


def test_what_overlapping_zones_have_in_common_happens_once():
    pot = Zone(id="pot", corners=square(8, -1, 10, 1), surface="fire", causes="burning")
    rick = replace(pot, id="rick", each_turn=FLAMES)
    scene = opening(wait(field((0, 0), (9, 0), zones=[pot, rick, replace(rick, id="barn")])), 3)
    assert said(scene).count("begins the turn in the fire") == 1
    assert (scene.fight.pending, scene.vitals("Bram").damage, under(scene, "Bram")) == (None, 3, ["Burning"])


@each_system
def test_water_puts_out_flames_before_they_burn_and_is_otherwise_silent(system):
    dry = with_bram_in(system, ends="burning")
    assert "Pit" not in said(wait(dry))
    scene = wait(given(dry, "Bram", "burning"))
    assert scene.log[-1].line.text == "Bram begins the turn in Pit and is no longer burning."
    assert (scene.fight.pending, scene.vitals("Bram").damage) == (None, 0)


@pytest.mark.parametrize(("slow", "conditions"), [(True, ["Flying"]), (False, ["Flying", "Blinded"])])
def test_a_flyer_is_above_a_zone_of_slow_going(slow, conditions):
    scene = given(with_bram_in(causes="blinded", slow=slow), "Bram", "flying")
    assert under(wait(scene), "Bram") == conditions


@pytest.mark.parametrize(("roll", "conditions"), [(8, []), (9, ["Poisoned"])])
def test_what_a_zone_causes_can_be_resisted(roll, conditions):
    gas = with_bram_in(causes="poisoned", resistance=ResistanceRoll(stat="HT", modifier=-2))
    assert under(opening(wait(gas), roll), "Bram") == conditions


def test_a_zone_whose_condition_the_campaign_lacks_does_nothing():
    scene = wait(with_bram_in(causes="gone", ends="lost"))
    assert (scene.fight.acting, under(scene, "Bram")) == ("Bram", [])


def test_a_simulated_fight_plays_what_a_zone_causes():
    def wins_of_ansa(**rules):
        simulator = Simulator(SimulationSetup(with_bram_in(**rules), "plain", 1))
        return simulator.play(range(20)).chance(PARTY).share

    assert wins_of_ansa() < wins_of_ansa(causes="paralysed") == 1


def test_a_zone_that_keeps_everyone_from_acting_stops_the_fight_for_the_gm():
    gas = Zone(id="gas", name="Gas", corners=square(-5, -5, 15, 5), causes="paralysed")
    scene = field((0, 0), (9, 0), zones=[gas])
    assert (scene.fight.round, scene.fight.acting) == (1, "Bram")


@pytest.mark.parametrize(
    ("name", "begins", "ends"),
    [
        ("Prone", "Bram is prone.", "Bram is no longer prone."),
        ("BLESSED", "Bram is blessed.", "Bram is no longer blessed."),
        ("On fire", "Bram is on fire.", "Bram is no longer on fire."),
        ("Heavy cover", "Bram is in heavy cover.", "Bram is no longer in heavy cover."),
        ("Speed", "Speed takes hold of Bram.", "Speed ends for Bram."),
        ("Blessing", "Blessing takes hold of Bram.", "Blessing ends for Bram."),
        ("Крик", "Крик takes hold of Bram.", "Крик ends for Bram."),
    ],
)
def test_a_name_that_describes_someone_is_used_so(name, begins, ends):
    about = (Person("bram", "Bram"), Named("", name))
    assert (str(condition_sentences.begins(*about)), str(condition_sentences.ends(*about))) == (begins, ends)


@each_system
def test_players_never_read_a_secret_zone_or_condition_or_a_foes_numbers(system):
    scene = with_bram_in(system, causes="poisoned", secret=True)
    scene = with_entries(scene, replace(scene.campaign.entries["poisoned"], secret=True))
    scene = rulings.remove_condition(wait(scene), "Bram", "Poisoned")
    assert "and is poisoned for 5 turns." in said(scene)
    assert told_to_players(scene).endswith(
        "Bram begins the turn in something and is under some effect. Bram is no longer under some effect."
    )


@each_system
def test_players_read_nothing_of_a_hidden_foes_lasting_harm(system):
    scene = given(rulings.toggle_hidden(fight(system), "Bram"), "Bram", "burning")
    scene = opening(wait(scene), 1)
    assert "Bram is burning and takes 1 fire damage." in said(scene)
    assert "Bram" not in told_to_players(scene)


def venomous(system, secret):
    """Ansa, of the party, with a one-off blade that poisons and a potion."""
    scene = with_weapon(fight(system), effects=(ConditionEffect(causes="poisoned"),), effects_need_wound=True)
    scene = with_entries(scene, replace(scene.campaign.entries["poisoned"], secret=secret))
    scene = edited(with_thing(scene, HealingEffect(heals="2d6")), "Ansa", role="party")
    return scene.campaign, scene.sheets["Ansa"]


@each_system
def test_effects_and_ready_conditions_are_on_paper(system):
    campaign, ansa = venomous(system, secret=False)
    sheet = markdown_of([papers.character_sheet(campaign, ansa)])
    assert "on a wound: causes Poisoned" in sheet
    assert "heals 2d6" in sheet
    reference = markdown_of([papers.rules_reference(campaign)])
    assert "poison damage past armour each turn" in reference
    assert "causes Prone" in reference


@each_system
def test_a_one_offs_secret_venom_stays_with_the_gm_and_is_back_when_the_sheet_returns(system):
    campaign, ansa = venomous(system, secret=True)
    gone_home = redacted(ansa, campaign)
    for seen in (gone_home, papers.character_sheet(campaign, ansa), papers.rules_reference(campaign)):
        assert "poison" not in repr(seen).lower()
    assert revealed_by(ansa, campaign) == []
    assert Restoration(campaign, [ansa]).of(gone_home) == ansa

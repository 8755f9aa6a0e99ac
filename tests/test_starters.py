"""The starter campaigns load whole, hang together and can be played."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random

import pytest

from cran_desktop.exchange.files.documents import read_entry, read_json, validated
from cran_desktop.exchange.files.starters import STARTERS, starter_campaign, starter_records
from cran_desktop.rules.analysis import threat
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.combat import planning, play, reinforcements, sides, suggestions, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Pending, Scene
from cran_desktop.rules.cran import entries, equipment
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.combat import spells
from cran_desktop.rules.d100 import entries as d100
from cran_desktop.rules.d100.character import skills
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.model.records import references
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.analysis.grounds import prepared_fights

CRAN, D100 = SYSTEMS["cran"], SYSTEMS["d100"]
AT_LEAST = {
    "cran": {
        "style": 10, "college": 6, "spell": 48, "skill": 20, "task": 60, "ability": 30, "weapon": 25,
        "shield": 3, "armour": 10, "gear": 30, "foe": 24, "party": 6, "prepared": 4,
    },
    "d100": {
        "skill": 100, "culture": 4, "career": 20, "weapon": 25, "armour": 3, "gear": 20, "object": 12,
        "foe": 12, "party": 4, "prepared": 3,
    },
}  # fmt: skip
both_systems = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def new_ids():
    numbers = count()
    return lambda: f"copy-{next(numbers)}"


@cache
def records(system):
    return starter_records(system, new_ids())


def sheets(system, role):
    return [one for one in records(system) if isinstance(one, Sheet) and one.role == role]


def fighting_foes(system):
    return [foe for foe in sheets(system, "foe") if not foe.is_object]


def prepared_scenes(system):
    by_id = {one.id: one for one in records(system)}
    return [
        Scene(system, starter_campaign(system), fight, {one.id: by_id[one.id] for one in fight.combatants})
        for fight in records(system)
        if isinstance(fight, Fight)
    ]


def rolled_by_the_app(scene):
    combatants = (replace(one, auto_roll=True, auto_defend=True) for one in scene.fight.combatants)
    return turn_order.start(scene.with_fight(combatants=tuple(combatants)))


def after_usual_turn(scene, random):
    """Whoever has nothing left to attack with waits."""
    plan = planning.plan(scene, suggestions.usual_command(scene))
    command = Command(manoeuvre="wait") if plan.refusal else plan.command
    return play.advance(scene, Pending(who=scene.fight.acting, command=command), random)


@both_systems
def test_every_list_is_long_enough_to_play_from(system):
    counts = Counter(one.group for one in records(system) if not getattr(one, "is_object", False))
    assert {kind: counts[kind] for kind, least in AT_LEAST[system.key].items() if counts[kind] < least} == {}


@both_systems
def test_no_id_or_name_is_used_twice(system):
    # From the files, since loading would let the later of two with one id replace the earlier.
    folder = STARTERS / system.key
    lists = [*folder.glob("entries/*.json"), *folder.glob("built_in/*.json")]
    lists += [*(folder / f"{one}.json" for one in ("bare", "foes", "fights"))]
    written = [row for path in lists for row in read_json(path)]
    written += [read_json(path)["character"] for path in folder.glob("characters/*.cranchar")]
    for key in ("id", "name"):
        uses = Counter(row[key].casefold() for row in written)
        assert [value for value, times in uses.items() if times > 1] == []


@both_systems
def test_every_reference_resolves(system):
    known = starter_campaign(system).entries
    assert [(one.id, to) for one in records(system) for to in references(one) if to not in known] == []


@both_systems
def test_everything_has_a_description_of_its_own(system):
    texts = {
        one.id: one.notes if isinstance(one, Fight) else one.description
        for one in records(system)
        if one.group != "copy" and one.shelf != "map"
    }
    uses = Counter(texts.values())
    assert [key for key, text in texts.items() if not text.endswith(".") or uses[text] > 1] == []


@both_systems
def test_every_ready_character_is_finished_and_legal_without_a_warning(system):
    for character in sheets(system, "party"):
        assert (character.finished, system.problems(starter_campaign(system), character)) == (True, [])


@both_systems
def test_a_character_file_carries_exactly_the_public_entries_that_it_needs(system):
    campaign = starter_campaign(system)
    for path in (STARTERS / system.key).glob("characters/*.cranchar"):
        data = read_json(path)
        carried = {one["id"]: read_entry(system, one) for one in data["entries"]}
        needed = {*references((validated(system.sheet_type, data["character"]), *carried.values()))}
        assert carried == {one: campaign.entries[one] for one in needed}
        assert not any(one.secret for one in carried.values())
        assert (data["system"], validated(CampaignInfo, data["campaign"])) == (system.key, campaign.info)


@both_systems
def test_everyone_can_attack_with_the_weapon_that_they_start_with(system):
    empty = Scene(system, starter_campaign(system), Fight(id="trial", name="Trial", opening_distance=5))
    target = replace(sheets(system, "party")[0], id="target")
    for attacker in [*fighting_foes(system), *sheets(system, "party")]:
        scene = sides.join(sides.join(empty, attacker, FOES), target, PARTY)
        scene = rolled_by_the_app(turn_order.move(scene, attacker.id, 0))
        # A mage is offered a spell, which is left out here.
        plan = planning.plan(scene, suggestions.usual_command(scene).but(manoeuvre="", spell=""))
        assert (plan.attacks, plan.refusal, plan.warning) == (True, "", ""), attacker.name
        weapon = plan.command.weapon.removesuffix(" thrown")
        assert weapon in {"routine", *(item.id for item in attacker.items)}, attacker.name
        assert after_usual_turn(scene, Random(1)).fight.pending is None, attacker.name


@both_systems
def test_the_last_prepared_fight_has_riders_a_mob_with_morale_reinforcements_and_fire(system):
    scene = prepared_scenes(system)[-1]
    combatants = scene.fight.combatants
    assert {one.side for one in combatants if one.aboard} == {PARTY, FOES}
    assert sum(one.checks_morale for one in combatants) >= 6
    assert max(one.arrives for one in reinforcements.awaited(scene)) == 3
    things = [scene.campaign.entries.get(item.entry) for one in scene.sheets.values() for item in one.items]
    assert "burning" in {
        one.area.stays.causes for one in things if getattr(one, "area", None) and one.area.stays
    }


@pytest.mark.parametrize(
    ("system", "expert", "net"),
    [(CRAN, "shaft-spider", "web"), (D100, "knife-artist", "cargo-net")],
    ids=SYSTEMS,
)
def test_a_net_entangles_and_does_no_damage_however_well_it_is_thrown(system, expert, net):
    thrower = next(one for one in fighting_foes(system) if one.id == expert)
    if system is D100:
        thrower = thrower.but(attack=400, items=(thrower.items[0].but(id=net, entry=net),))
    victim = fighting_foes(system)[0]
    scene = Scene(system, starter_campaign(system), Fight(id="trial", name="Trial", opening_distance=2))
    scene = sides.join(sides.join(scene, thrower, FOES), victim, PARTY)
    scene = rolled_by_the_app(turn_order.move(scene, expert, 0))
    throw = Pending(
        who=expert, command=planning.plan(scene, suggestions.usual_command(scene).but(weapon=net)).command
    )
    results = {play.advance(scene, throw, Random(seed)).sheets[victim.id] for seed in range(12)}
    assert {condition.name for one in results for condition in one.conditions} == {"Entangled"}
    assert all(one.but(conditions=()) == victim for one in results)


@both_systems
def test_the_sample_fight_is_small_and_fair_on_its_ground(system):
    sample = prepared_fights(system.key)[0]
    fighters = Counter(one.side for one in sample.fight.combatants if sample.can_act(one.id))
    assert fighters[PARTY] == 4 < fighters[FOES] < 8
    assert 0.65 < Simulator(SimulationSetup(sample)).play(range(40)).chance(PARTY).share < 0.98


@both_systems
def test_no_later_fight_is_a_walkover_or_a_massacre_at_close_quarters(system):
    # The long fights with reinforcements take too long to simulate here: `starter_balance` measures them.
    for scene in filter(lambda one: not reinforcements.awaited(one), prepared_scenes(system)[1:]):
        tally = Simulator(SimulationSetup(scene.with_ground(on=False))).play(range(100))
        assert 0.5 < tally.chance(PARTY).share < 0.95, scene.fight.name


@both_systems
def test_every_foe_has_a_threat_that_is_explained(system):
    assert [foe.name for foe in fighting_foes(system) if not threat.meaning(foe.threat)] == []


def test_some_style_covers_every_way_of_using_every_cran_weapon():
    campaign = starter_campaign(CRAN)
    trainings = [arms.Training(style.name, 1, style) for style in campaign.offered(entries.Style)]
    ways = [
        way
        for weapon in campaign.offered(equipment.Weapon)
        for way in arms.ways_with(weapon, equipment.Item(id="item", entry=weapon.id))
    ]
    assert [way.name for way in ways if not any(one.covers(way) for one in trainings)] == []


def test_every_cran_skill_has_tasks_and_every_college_spells_from_novice_to_master():
    campaign = starter_campaign(CRAN)
    tried = {skill for task in campaign.offered(entries.Task) for skill in references(task)}
    assert {skill.id for skill in campaign.offered(entries.Skill)} <= tried
    for college in campaign.offered(entries.College):
        levels = [spell.minimum for spell in campaign.offered(entries.Spell) if spell.college == college.id]
        assert min(levels) == 1, college.name
        assert max(levels) >= 8, college.name


def test_every_cran_effect_changes_a_known_number_and_a_spell_with_one_lasts():
    campaign = starter_campaign(CRAN)
    for entry in [*campaign.offered(entries.Ability), *campaign.offered(entries.Spell)]:
        assert {effect.stat for effect in entry.effects} <= {*CRAN.stats}, entry.name
    assert [one.name for one in campaign.offered(entries.Spell) if one.effects and not one.duration] == []


def test_every_cran_fighter_can_move_and_cast_what_is_in_their_spell_book():
    campaign = starter_campaign(CRAN)
    for character in [*fighting_foes(CRAN), *sheets(CRAN, "party")]:
        assert stats.move(campaign, character).value > 0, character.name
        assert {*character.spell_book} <= {one.id for one in spells.castable(campaign, character)}


def test_every_d100_weapon_has_a_skill_that_a_career_or_culture_teaches():
    campaign = starter_campaign(D100)
    teachers = (*campaign.offered(d100.Career), *campaign.offered(d100.Culture))
    assert {weapon.skill for weapon in campaign.offered(d100.Weapon)} <= {*references(teachers)}


def test_every_d100_career_has_five_different_skills():
    assert {len({*career.skills}) for career in starter_campaign(D100).offered(d100.Career)} == {5}


def test_ready_d100_characters_name_a_speciality_just_where_a_skill_has_them():
    campaign = starter_campaign(D100)
    for character in sheets(D100, "party"):
        for skill, speciality in skills.trained(campaign, character):
            assert bool(speciality) == campaign.entries[skill].specialised, (character.name, skill)


@pytest.mark.parametrize(
    ("system", "fields", "values"),
    [
        (CRAN, "damage min_st max_damage hp max_range", {
            "dagger": ("1d4", 5, 6, 9, 0), "staff": ("1d4+1", 7, 7, 9, 0), "sword": ("1d6", 9, 9, 12, 0),
            "spear": ("1d6", 8, 9, 9, 25), "axe": ("1d6+1", 11, 11, 10, 0),
            "greatsword": ("2d4+1", 12, 14, 14, 0), "bow": ("1d6", 9, 8, 5, 150),
            "crossbow": ("1d6+3", 9, 9, 7, 180),
        }),
        (CRAN, "speed adds_st load_turns thrown two_handed", {
            "bow": (2, True, 0, False, True), "crossbow": (2, False, 2, False, True),
            "spear": (1, True, 0, True, False),
        }),
        (CRAN, "pr hp weight", {
            "small-shield": (1, 8, 2), "medium-shield": (2, 10, 4), "large-shield": (3, 12, 8),
        }),
        (CRAN, "dr weight", {
            "padded-armour": (1, 3), "leather-armour": (2, 7), "mail": (3, 13), "scale-armour": (4, 18),
            "plate-armour": (5, 25),
        }),
        (D100, "to_hit damage max_range", {
            "knife": (0, "1d10+1d6", 0), "sword": (5, "3d10+1d6", 0), "bow": (0, "2d10+1d8", 200),
            "pistol": (0, "3d10+1d4", 50), "rifle": (10, "4d10+1d8", 800),
        }),
        (D100, "armour", {"motorcycle-leathers": (4,), "concealed-vest": (8,), "tactical-armour": (14,)}),
        (D100, "structure", {"door": (40,), "car": (150,)}),
    ],
)  # fmt: skip
def test_the_basic_equipment_has_the_values_that_the_rules_are_balanced_on(system, fields, values):
    known = starter_campaign(system).entries
    assert {key: tuple(getattr(known[key], field) for field in fields.split()) for key in values} == values

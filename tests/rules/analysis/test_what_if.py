import pytest

from cran_desktop.rules.analysis import recasting, what_if
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.combat.fight import PARTY
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.fighting import fight, prepared, starter_fights, starter_sheets


def variants_of(experiment, chance=lambda variant: 0.5):
    seen = []
    finding = experiment.conduct(lambda variant: seen.append(variant) or chance(variant))
    return seen, finding


def chance(variant, side="A"):
    return Simulator(SimulationSetup(variant.scene)).play(range(200)).chance(side).share


def group_named(scene, name):
    return next(one for one in recasting.groups(scene) if one.name == name)


@pytest.mark.parametrize(("even_at", "finding"), [
    (11, "11 × Goblin makes an even fight."), (1, "1 × Goblin makes an even fight."),
    (1.4, "1 × Goblin comes nearest to an even fight."), (0.2, "Even 1 × Goblin is too many for an even fight."),
    (500, "Even 64 × Goblin is too few for an even fight."),
])  # fmt: skip
def test_the_search_finds_how_many_make_an_even_fight(even_at, finding):
    scene = starter_fights("cran")[0]
    experiment = what_if.how_many(scene, group_named(scene, "Goblin"))
    seen, found = variants_of(experiment, lambda variant: 1 / (1 + (variant.position / even_at) ** 3))
    assert found == finding
    for variant in seen:
        assert len(group_named(variant.scene, "Goblin").members) == variant.position
        assert len(variant.scene.sheets) - variant.position == len(scene.sheets) - 5


def test_other_foes_replace_all_the_enemies():
    scene = what_if.only_against(starter_fights("cran")[0], PARTY, starter_sheets("cran")["ogre"], 2)
    assert [(one.name, len(one.members)) for one in recasting.groups(scene) if one.side != PARTY] == [
        ("Ogre", 2)
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_more_skill_wins_more_fights(system):
    scene = prepared(system)
    skill = scene.system.simulation.variables(scene.campaign, scene.sheets["Ansa"])[0]
    seen, _ = variants_of(what_if.vary(scene, group_named(scene, "Ansa"), skill))
    assert [one.current for one in seen] == [False] * 3 + [True] + [False] * 3
    assert chance(seen[0]) + 0.15 < chance(seen[3]) < chance(seen[-1]) - 0.15


def test_more_agility_changes_the_order_only_before_the_fight():
    def first_to_act(scene):
        variable = next(
            one
            for one in scene.system.simulation.variables(scene.campaign, scene.sheets["Bram"])
            if one.label == "Agility"
        )
        return (
            variants_of(what_if.vary(scene, group_named(scene, "Bram"), variable))[0][-1]
            .scene.fight.combatants[0]
            .id
        )

    assert (first_to_act(prepared("cran")), first_to_act(fight("cran"))) == ("Bram", "Ansa")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_dial_changes_the_sheet_and_leaves_it_fit_to_fight(system):
    scene = starter_fights(system)[0]
    for group in {one.side: one for one in recasting.groups(scene)}.values():
        who = group.members[0]
        for variable in scene.system.simulation.variables(scene.campaign, scene.sheets[who]):
            for variant in [
                one for one in variants_of(what_if.vary(scene, group, variable))[0] if not one.current
            ][-1:]:
                assert variant.scene.sheets[who] != scene.sheets[who]
                assert Simulator(SimulationSetup(variant.scene)).play(range(1)).fights == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_house_rule_on_offer_has_its_present_value_and_another(system):
    scene = prepared(system)
    for key in scene.system.simulation.fight_rules:
        seen, _ = variants_of(what_if.house_rule(scene, key))
        assert sum(one.current for one in seen) == 1
        assert len({one.scene.campaign.value(key) for one in seen}) == len(seen) > 1


@pytest.mark.parametrize(
    ("system", "rival", "better"), [("cran", "dagger", "Greatsword"), ("d100", "knife", "Sword")]
)
def test_a_weapon_is_even_against_itself_and_a_better_one_wins(system, rival, better):
    scene = starter_fights(system)[0]
    weapons = scene.system.simulation.matchups(scene.campaign)[0]
    seen, _ = variants_of(what_if.side_by_side(scene.system, scene.campaign, weapons, rival))
    itself, other = (
        next(filter(test, seen)) for test in (lambda one: one.current, lambda one: one.label == better)
    )
    assert chance(itself, what_if.CHALLENGERS) == pytest.approx(0.5, abs=0.1)
    assert chance(other, what_if.CHALLENGERS) > 0.75

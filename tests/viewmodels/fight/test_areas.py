"""Areas and their zones with no widget: what is offered, compared, and shown to the players."""

from dataclasses import replace

import pytest

from cran_desktop.rules.combat import sides
from cran_desktop.rules.model.area import Area, Remains
from cran_desktop.viewmodels.fight.comparison import Comparison
from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.viewmodels.players.screen import PlayersView
from tests.area_fights import FIREBALL, learn, make_grenadier, make_mage
from tests.fighting import make_swordsman, menu_item
from tests.fighting_on_ground import store_fight

BLAZE = replace(FIREBALL, name="Blaze", area=Area(size=3, stays=Remains(harm="1d4")))


@pytest.fixture
def casting(start, preferences):
    """Gives a model in which Ansa sets out to cast a spell, with two orcs side by side."""

    def begin(spell):
        workspace = start(bare=True)
        learn(workspace, spell)
        foes = [(make_swordsman("Orc", 8), (9, 0), 270), (make_swordsman("Lurker", 7), (10, 1), 270)]
        store_fight(workspace, [(make_mage(), (0, 0), 90)], foes)
        model = FightModel(workspace, preferences)
        workspace.changed.connect(model.reload)
        model.open_fight("test")
        model.intention.change(manoeuvre="cast-spell")
        return model

    return begin


def shown(model):
    return PlayersView(model.workspace, model.ground.presenter).showing()


def test_the_players_see_the_same_aim_blast_and_log_whether_or_not_someone_hidden_is_caught(casting):
    def seen(change):
        model = casting(BLAZE)
        model.fights.change("the lurker", change)
        model.intention.aiming.take_best_point()
        aimed = shown(model).ground.state.overlays
        for roll in (10, 4):
            model.prompting.answer_roll(roll)
        after = shown(model)
        assert "Orc" in str(after.log)
        assert "Lurker" not in str(after)
        return aimed, after.ground.state.overlays, after.ground.state.scenery.zones, len(after.log)

    with_hidden = seen(lambda scene: scene.with_combatant("Lurker", hidden=True))
    assert [one.look for one in (*with_hidden[0], *with_hidden[1])] == ["aimed", "past"]
    assert with_hidden == seen(
        lambda scene: sides.leave(scene.with_combatant("Lurker", hidden=True), "Lurker")
    )


def test_a_secret_spells_zone_is_only_fire_to_the_players_and_the_gm_can_end_it(casting):
    model = casting(replace(BLAZE, secret=True))
    model.intention.change(spell=BLAZE.id)
    for roll in (10, 2, 1):
        model.prompting.answer_roll(roll)
    assert [one.name for one in model.state().ground.canvas.scenery.zones] == ["Blaze"]
    assert [one.name for one in shown(model).ground.state.scenery.zones] == ["Fire"]
    assert "Blaze" not in str(shown(model).log)

    [end] = menu_item(model.ground.menus.general(), "End a zone").items
    end.run()
    assert not model.state().ground.canvas.scenery.zones
    model.workspace.undo()
    assert model.turn.scene.terrain.zones


def test_a_comparison_gives_an_areas_odds_for_one_of_its_victims_and_says_so(casting):
    model = casting(FIREBALL)
    learn(model.workspace, replace(FIREBALL, id="dart", name="Dart", area=None))
    labels = [one.label for one in Comparison(model.turn).state("spell").options]
    assert labels == ["Dart", "Fireball: Orc, of 2 caught"]


def test_with_no_positions_the_ticked_are_offered_again_but_not_to_a_punch(start, model_of):
    foes = [make_grenadier(name) for name in ("Rook", "Pike")]
    model = model_of(start("d100", bare=True), [make_grenadier("Ansa", "party")], foes)
    model.fights.change("no ground", lambda scene: scene.with_ground(on=False))
    menu_item(model.intention.aiming.menu(), "All enemies who are up").run()
    model.intention.change(distance=12)
    for roll in (1, 3, 1, 1):
        model.prompting.answer_roll(roll)
    for _ in foes:
        model.turn.skip()
    assert model.turn.targets == ("Rook", "Pike")
    assert model.turn.asking
    model.intention.change(weapon="punch")
    assert (model.turn.targets, model.turn.refusal) == (("Rook",), "")

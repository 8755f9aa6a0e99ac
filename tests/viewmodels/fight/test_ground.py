"""A turn on the ground, with no widget."""

from dataclasses import replace

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.geometry import Box
from cran_desktop.viewmodels.characters.roster import Roster
from cran_desktop.viewmodels.fight import option_odds
from cran_desktop.viewmodels.fight.add_combatants import AddCombatants, Arrival
from cran_desktop.viewmodels.fight.ground import ground_words
from cran_desktop.viewmodels.fight.intention_state import metres_of_allowance
from cran_desktop.viewmodels.fight.screen import FightModel
from tests.fighting import make_swordsman, menu_item
from tests.fighting_on_ground import store_fight
from tests.rules.ground.fields import square, wall


@pytest.fixture
def follow(preferences):
    def model_for(workspace):
        model = FightModel(workspace, preferences)
        workspace.changed.connect(model.reload)
        model.reload()
        return model

    return model_for


@pytest.fixture
def field(start, follow):
    """Ansa and a friend, with an orc a step away, a troll a charge away and an imp far off."""

    def begin(walls=(), orc_faces=270, **weapon):
        workspace = start(bare=True)
        party = [
            (make_swordsman("Ansa", 14, "party", **weapon), (0, 0), 90),
            (make_swordsman("Bo", 9, "party"), (-3, 0), 90),
        ]
        foes = [
            (make_swordsman("Orc", 13), (4, 0), orc_faces),
            (make_swordsman("Troll", 12), (0, 7), 0),
            (make_swordsman("Imp", 11), (0, -30), 180),
        ]
        store_fight(workspace, party, foes, walls)
        return follow(workspace)

    return begin


def intended(model):
    command = model.turn.plan.command
    return command.manoeuvre, command.target


def card(model):
    return model.state().middle.intention


def test_each_target_gets_its_walk_and_the_manoeuvre_that_it_needs(field):
    model = field()
    assert (intended(model), card(model).moves) == (("attack", "Orc"), "Moves 1.5 m of 3")
    for who, manoeuvre in (("Troll", "charge"), ("Imp", "run"), ("Orc", "attack")):
        model.pick(who)
        assert (intended(model), card(model).warning) == ((manoeuvre, who), "")


def test_a_click_on_a_friend_while_running_at_a_foe_only_looks(field):
    model = field()
    model.pick("Imp")
    model.pick("Bo")
    assert (intended(model), model.close_up.who) == (("run", "Imp"), "Bo")


def test_a_picked_manoeuvre_stays_and_its_fault_blocks_nothing(field):
    model = field()
    model.intention.choose("manoeuvre", "heavy-blow")
    model.pick("Troll")
    assert intended(model) == ("heavy-blow", "Troll")
    assert "Troll is out of reach" in card(model).warning
    model.turn.roll_all()
    assert model.turn.scene.fight.acting != "Ansa"


def test_the_least_step_is_not_told_as_no_move(field):
    model = field()
    assert metres_of_allowance(replace(model.turn.plan, metres_moved=0.04)) == "0.1 m of 3"


def test_a_move_by_hand_stores_nothing_until_its_turn_and_undoes_with_it(field):
    model = field()
    before = model.turn.scene.fight
    model.ground.steering.go_to((0, -2))
    model.ground.steering.go_on_to((-2, -2))
    model.ground.steering.face(180)
    assert (model.turn.scene.fight, intended(model)[0], card(model).moves) == (
        before,
        "wait",
        "Moves 4 m of 6",
    )
    model.turn.roll_all()
    position = model.turn.scene.position("Ansa")
    assert (position.at, position.facing) == ((-2, -2), 180)
    model.workspace.undo()
    assert (model.turn.scene.fight, model.turn.plan.command.path) == (before, ((0, -2), (-2, -2)))
    model.ground.steering.take_offered_path()
    assert (intended(model), card(model).moves) == (("attack", "Orc"), "Moves 1.5 m of 3")


def test_someone_who_is_shut_in_is_told_why_they_wait_and_may_walk_through_the_wall(field):
    corners = square(-1, -1, 1, 1)
    model = field(walls=[wall(corners[at - 1], corners[at]) for at in range(4)])
    assert intended(model)[0] == "wait"
    assert card(model).warning.startswith("No way to Orc was found.")
    model.ground.steering.go_to((0, -2))
    assert (intended(model)[0], card(model).warning) == ("wait", "The move goes through a wall.")


def test_an_attacker_cannot_face_elsewhere_and_is_told_why(field):
    with pytest.raises(Refusal, match="facing the target"):
        field().ground.steering.turn_by(45)


def test_placing_someone_suits_the_intention_again(field):
    model = field()
    model.ground.steering.go_to((2, 1))
    model.ground.placing.put_at(("Ansa",), (-2.5, 1.5))
    assert (intended(model), model.turn.plan.command.steered) == (("charge", "Orc"), False)


def test_several_are_placed_and_turned_in_one_step(field):
    model = field()
    before = model.turn.scene.fight
    placing = model.ground.placing
    placing.select_within(Box(-4, -1, 1, 1))
    placing.step(180, 2)
    placing.turn_by(90)
    assert model.turn.scene.fight == before
    placing.put_down()
    placed = [model.turn.scene.position(who) for who in ("Ansa", "Bo")]
    assert [(one.at, one.facing) for one in placed] == [((0, 2), 180), ((-3, 2), 180)]
    model.workspace.undo()
    assert model.turn.scene.fight == before


def test_terms_of_the_ground_are_unticked_and_a_typed_distance_overrides(field):
    model = field(walls=[wall((-2, -29), (2, -29), "parapet")], max_range=100)
    model.pick("Imp")
    ratings = [model.turn.plan.rating.value]
    [distance, cover] = card(model).ground_terms
    assert (distance.option.label[:10], cover.option.label[:11]) == ("Range 30 m", "Heavy cover")
    for term in (cover, distance):
        model.intention.toggle_ground_term(term.option.key)
        ratings.append(model.turn.plan.rating.value)
    model.intention.change(distance=90)
    assert model.turn.plan.rating.value < ratings[1] < ratings[2]
    assert ratings[0] < ratings[1]
    assert [term.chosen for term in card(model).ground_terms] == [False]


def test_a_shooter_keeps_the_gms_path_for_another_target(field):
    model = field(max_range=100)
    model.ground.steering.go_to((-1, -1))
    model.pick("Troll")
    assert (intended(model), model.turn.plan.command.path) == (("attack", "Troll"), ((-1, -1),))


def test_odds_and_heat_follow_the_arc_though_nothing_else_has_changed(field):
    model = field()
    model.intention.change(location="body")
    model.show_heat("hit")
    before = model.close_up.heat()["body"][0], model.state().close_up.body.heat_for
    model.ground.placing.face(["Orc"], 90)
    assert model.close_up.heat()["body"][0] > before[0]
    assert model.state().close_up.body.heat_for != before[1]


def test_the_comparison_has_only_what_gets_there(field):
    model = field()
    targets = [one.option.label for one in option_odds.compared(model.turn, "target")]
    assert targets == ["Orc · Attack 1.5 m", "Troll · Charge 4.5 m"]
    model.pick("Troll")
    rows = {one.option.key: one for one in option_odds.compared(model.turn, "manoeuvre")}
    assert [key for key, one in rows.items() if one.odds] == ["charge"]
    assert rows["charge"].hit_back > rows["defend"].hit_back


def test_the_list_of_targets_says_where_each_is(field):
    asides = {one.text: one.aside for one in field().intention.picker_menu("target", {})}
    assert (asides["Orc"], asides["Troll"]) == ("4 m, in front", "7 m, on your flank")


def test_where_to_stand_has_the_odds_of_the_turn_that_a_place_leads_to(qapp, field, preferences):
    model = field(orc_faces=0)
    places = model.ground.places
    places.toggle()
    assert model.state().ground.canvas.overlays == ()
    places.finish()
    assert places.words_for(places.best[0]).startswith("flank ")
    assert {"front", "flank"} <= {spot.engagement.arc for spot in places.best}
    for spot in places.best:
        model.ground.steering.take(spot.command)
        odds = option_odds.odds_on_target(model.turn.scene, model.turn.plan.command)
        assert (odds.results["hit"], model.turn.plan.faults, places.is_busy) == (spot.chance, (), False)
    preferences.toggle_odds()
    model.reload()
    assert (model.state().ground.canvas.overlays, model.state().ground.shows_places) == ((), False)


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_new_fight_lines_up_at_the_opening_distance_until_it_is_arranged(start, follow, system):
    workspace = start(system)
    model = follow(workspace)
    model.fights.new()
    model.preparation.adding.add(workspace.sheets("foe")[0], Arrival(2))

    def apart():
        across = [one.centre[0] for one in model.turn.scene.circles.values()]
        return max(across) - min(across)

    model.fights.edit("opening_distance", 40)
    assert apart() == 40
    who = model.turn.scene.fight.combatants[0].id
    model.ground.placing.face([who], 0)
    model.fights.edit("opening_distance", 12)
    assert apart() == 40
    menu_item(model.ground.map.menu(), "Line the sides up").run()
    assert apart() == 12


@pytest.mark.parametrize("switch", ["Use the ground in this fight", "Use the ground in this campaign"])
def test_with_the_ground_off_nothing_of_it_is_left_and_it_comes_back(field, switch):
    model = field()
    before = model.state()
    menu_item(model.fight_menu(print), switch).run()
    assert (model.state().ground, card(model).moves, model.turn.plan.command.path) == (None, "Move 3 m", ())
    menu_item(model.fight_menu(print), switch).run()
    assert model.state().ground == before.ground


def test_a_stored_fight_has_no_ground_until_it_is_turned_on(model):
    assert model.state().ground is None
    model.ground.map.use_ground(True)
    assert len(model.state().ground.canvas.tokens) == 3


def test_a_map_that_arrives_late_goes_to_the_fight_that_it_was_dropped_on(field):
    model = field()
    receive = model.ground.map.receiver()
    cave = replace(model.turn.scene.map, id="cave", name="Cave")
    model.fights.new()
    receive(cave)
    assert (model.workspace.scene("test").map, model.turn.scene.map.id) == (cave, "")


def test_a_hidden_ambusher_waits_until_an_attack_is_in_reach(field):
    model = field()
    model.pick("Imp")
    assert model.turn.plan.command.manoeuvre == "run"
    model.fights.change("hiding", lambda scene: scene.with_combatant("Ansa", hidden=True))
    model.pick("Orc")
    assert model.turn.plan.attacks
    model.pick("Imp")
    assert (model.turn.plan.command.manoeuvre, model.turn.plan.command.path) == ("wait", ())
    assert "lies in wait" in repr(card(model))
    model.intention.change(manoeuvre="run")
    assert model.turn.plan.command.path


def test_whoever_is_placed_behind_a_parapet_is_told_to_have_cover_or_to_be_too_far_back(field):
    scene = field(walls=[wall((-9, -20), (9, -20), "parapet")]).turn.scene
    told = [ground_words.of_cover(scene, "Imp", (0, y)) for y in (-19, -21, -23, -40)]
    assert told == ["", "heavy cover from Ansa", "no cover: over 1.5 m behind the wall", ""]


def test_foes_are_found_by_description_after_those_of_the_name(start, follow):
    workspace = start()
    model = follow(workspace)
    model.fights.new()
    adding = AddCombatants(model.fights)
    adding.typed = "2 goblins"
    found = [row.cells[0] for row in adding.state().rows]
    assert found == ["Goblin", "Goblin boss", "Goblin slinger", "Barrel"]
    adding.typed = "wizard"
    assert [row.cells[0] for row in adding.state().rows] == ["Pyre priest", "Mire hag"]
    roster = Roster(workspace)
    roster.refresh("mastiff")
    assert [one.name for one in roster.rows] == ["By description", "War dog"]

"""Random gestures through the real view-models, and a digest of all that a library holds."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256

from cran_desktop.rules.combat import fog, movement, rulings, sides, turn_order
from cran_desktop.rules.combat.fight import Position
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.maps import OPEN_GROUND, Wall
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.model.effects import Condition, DamageEffect
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.roster import Roster
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.fight.add_combatants import AddCombatants, Arrival
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.ground.steering import Steering
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.session import downtime
from cran_desktop.viewmodels.session.evening import Evening

BURNING = Condition(name="Burning", turns=2, each_turn=(DamageEffect(dice="1d4"),))


def digest(library):
    """Of every record and every line that is not undone."""
    queries = ("SELECT * FROM record ORDER BY 1, 2, 3", "SELECT * FROM log WHERE NOT undone ORDER BY 1")
    with library.database.reading() as session:
        rows = [session.connection().exec_driver_sql(query).all() for query in queries]
    return sha256(repr(rows).encode()).hexdigest()


def gesture(workspace, random):
    """Makes one random gesture, which is at most one step. A gesture that is refused, as some will be, is none."""
    workspace.random = random
    with suppress(Refusal):
        random.choice([_in_a_fight] * 4 + [_on_a_sheet, _in_the_campaign])(workspace, random)


def _in_a_fight(workspace, random):
    fights = Fights(workspace)
    fights.reload()
    scene = fights.scene
    if scene is None or scene.fight.status == "over":
        return fights.new()
    adding = AddCombatants(fights)
    if not scene.sheets or random.random() < 0.05:
        return adding.add(
            random.choice(adding.candidates("")), Arrival(random.randint(1, 3), hidden=random.random() < 0.2)
        )
    if scene.fight.status != "running":
        return fights.start() if scene.fight.status == "prepared" else fights.resume()
    if random.random() < 0.15:
        return fights.change("the ground", partial(on_the_ground, random=random))
    if random.random() < 0.75:
        return _play(fights, random)
    who = random.choice(list(scene.sheets))
    changes = [
        partial(
            rulings.harm, who=who, blow=Harm(amount=random.randint(1, 9), location="left arm"), random=random
        ),
        partial(rulings.heal, who=who, amount=3, location=""),
        partial(rulings.toggle_stun, who=who),
        partial(rulings.give_turn, who=who),
        partial(rulings.set_state, who=who, state=random.choice(["active", "unconscious", "dead"])),
        partial(rulings.add_condition, who=who, condition=Condition(name="Dazed", turns=2)),
        partial(rulings.add_condition, who=who, condition=BURNING),
        partial(turn_order.move, who=who, position=random.randint(0, 5)),
        partial(turn_order.hold, until_after=who),
        partial(sides.leave, who=who),
    ]
    others = [fights.pause, fights.finish, fights.delete, fights.prepare_again]
    return random.choice([partial(fights.change, "a ruling", one) for one in changes * 2] + others)()


def somewhere(random):
    return random.randint(-12, 24) / 2, random.randint(-12, 24) / 2


def on_the_ground(scene, random):
    """The scene after one random change to its ground: a placing, a wall, a door, the fog, or the switch."""
    if not scene.on_ground or not scene.sheets:
        return movement.with_ground_on(scene, True)
    kind = random.choice(["wall", "low", "parapet", "door"])
    name = f"{random.getrandbits(32):x}"
    wall = Wall(start=somewhere(random), end=somewhere(random), kind=kind, id=name if kind == "door" else "")
    drawn = replace(scene.map, id=scene.map.id or name, walls=(*scene.map.walls, wall))
    placed = {random.choice(list(scene.sheets)): Position(at=somewhere(random), facing=random.randrange(360))}
    changes = [
        *[partial(movement.place, positions=placed)] * 3,
        *[partial(movement.with_map_changed, ground_map=drawn)] * 3,
        *(partial(movement.toggle_door, door=one.id) for one in scene.map.walls if one.kind == "door"),
        partial(fog.with_fog, fog=random.choice(["none", "by sight", "by hand"])),
        partial(movement.with_ground_on, on=False),
        partial(movement.on_map, ground_map=OPEN_GROUND),
        movement.line_up,
    ]
    return random.choice(changes)(scene)


def _play(fights, random):
    turn = Turn(fights)
    turn.reload()
    if turn.plan and not fights.scene.fight.pending and random.random() < 0.5:
        field = random.choice(["manoeuvre", *(picker.field for picker in turn.plan.pickers)])
        keys = [option.key for option in turn.options(field)] or [""]
        turn.intend(
            **{field: random.choice(keys)}, target=random.choice(list(fights.scene.sheets)), distance=5
        )
        turn.reload()
    if turn.plan and fights.scene.on_ground and not fights.scene.fight.pending and random.random() < 0.3:
        Steering(turn, turn.reload).go_to(somewhere(random))
    if turn.asking is None:
        return turn.skip() if turn.plan else fights.finish()
    progress = turn.asking.progress
    return (
        turn.answer(len(progress.asked), None)
        if progress.prompt and random.random() < 0.5
        else turn.roll_all()
    )


def _on_a_sheet(workspace, random):
    roster = Roster(workspace)
    known = workspace.headings(Sheet, "party")
    if not known or random.random() < 0.15:
        return roster.create("party")
    sheet = SheetModel(workspace, random.choice(known).id)
    return random.choice(
        [
            partial(roster.duplicate, sheet.sheet.id),
            partial(roster.delete, sheet.sheet.id),
            partial(sheet.edit, "finishing creation", partial(replace, finished=True)),
            partial(
                sheet.edit, "the notes", partial(replace, notes="Żaneta 李明\n" * random.randint(1, 2000))
            ),
        ]
    )()


def _in_the_campaign(workspace, random):
    def retire():
        entry = random.choice(list(workspace.campaign.entries.values()))
        with workspace.step("retiring", ScreenLink("campaign", entry.id)) as step:
            step.put(replace(entry, retired=not entry.retired))

    evening = Evening(workspace)
    party = dict.fromkeys((one.id for one in workspace.headings(Sheet, "party")), False)
    rest = partial(downtime.pass_days, workspace, 2, party)
    return random.choice([retire, rest, evening.begin_next, partial(evening.throw, "3d6", False)])()

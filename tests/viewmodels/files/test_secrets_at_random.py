"""Entries are made secret and marked, a campaign is played at random, and nothing that a player gets has a mark."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from cran_desktop.exchange.files.starters import bare_campaign, starter_records
from cran_desktop.exchange.markdown import log_as_markdown
from cran_desktop.exchange.printouts import papers
from cran_desktop.exchange.printouts.for_phone import phone_page
from cran_desktop.rules.combat import movement, planning, play, rulings, sides, turn_order
from cran_desktop.rules.combat.fight import FOES
from cran_desktop.rules.core.engine import automatic_answer, result_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran import entries as cran_entries
from cran_desktop.rules.cran import equipment
from cran_desktop.rules.cran.character import edits as cran_edits
from cran_desktop.rules.cran.character import tasks
from cran_desktop.rules.cran.combat import spells
from cran_desktop.rules.d100 import entries as d100_entries
from cran_desktop.rules.d100.character import edits as d100_edits
from cran_desktop.rules.d100.session import checks, contests, experience
from cran_desktop.rules.gear import loot
from cran_desktop.rules.ground.maps import GroundMap, Wall, Zone
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.records import Entry, references
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.sheet_walk import with_ids
from cran_desktop.rules.model.writings import GmNotes, Handout
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.notes import Notes
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.draft import new_id, new_stamp
from cran_desktop.viewmodels.players.presenter import presenter_of, running_fight
from cran_desktop.viewmodels.players.screen import PlayersView
from cran_desktop.viewmodels.session.evening import Evening
from cran_desktop.viewmodels.session.recap import RecapModel
from tests.kit import dealer, with_one_off
from tests.played_fights import after_a_turn, is_decided, prepared
from tests.post import told
from tests.random_play import on_the_ground

# An entry's id, name and description are "hush12id", "Hush12name" and "Hush12told".
MARK = re.compile(r"hush[0-9]*[a-z]*")
HEROES = {"cran": "brother-odo", "d100": "winnie-lau"}


def marked_starter(system, random, share):
    """The starter with that share of its entries secret. The rules know their own entries by id, so those ids stay."""
    info, *records = starter_records(system, new_id)
    entries = [one for one in records if isinstance(one, Entry)]
    numbers = {one.id: number for number, one in enumerate(entries) if random.random() < share}
    ids = {
        one: f"hush{number}id" for one, number in numbers.items() if one not in bare_campaign(system).entries
    }

    def renamed(old):
        return ids.get(old, old)

    def marked(entry):
        number = numbers.get(entry.id)
        entry = replace(with_ids(entry, renamed, renamed), id=renamed(entry.id))
        if number is None:
            return entry
        return replace(entry, name=f"Hush{number}name", description=f"Hush{number}told", secret=True)

    sheets = [
        replace(with_ids(one, renamed, renamed), id=one.id, history=())
        for one in records
        if isinstance(one, Sheet) and (one.role == "foe" or one.id == HEROES[system.key])
    ]
    return replace(info, id=new_id()), [*map(marked, entries), *sheets]


class Table:
    """The GM's gestures that every system has."""

    def __init__(self, gm, random):
        self.gm = gm
        self.random = random
        self.system = gm.workspace.system
        self.foes = [one for one in gm.workspace.sheets("foe") if not one.is_object]
        self.fight = ""

    def any_entry(self, kind):
        return self.random.choice([one for one in self.gm.campaign.entries.values() if isinstance(one, kind)])

    def store(self, sheets, lines=()):
        with self.gm.workspace.step("a gesture", ScreenLink()) as step:
            step.put(*(one for one in sheets if one.role == "party"))
            step.say(*lines)

    def conclude(self, outcome):
        self.store([one.sheet for one in outcome.fighters], outcome.lines)

    def roll(self, action):
        self.conclude(result_of(action, partial(automatic_answer, random=self.random)))

    def put_scene(self, scene):
        with self.gm.workspace.step("a turn", ScreenLink()) as step:
            self.gm.workspace.put_scene(step, scene)

    def prepare_a_fight(self):
        self.store([self.system.unharmed(self.gm.sheet)])
        foes = self.random.sample(self.foes, 2)
        scene = prepared(self.system, self.gm.campaign, [self.gm.sheet], foes, "Hushfight")
        foe = next(who for who in scene.sheets if who != self.gm.who)
        scene = rulings.add_condition(scene, foe, Condition(name="Hushplan", turns=1))
        scene = rulings.remove_condition(scene, foe, "Hushplan")
        self.put_scene(self.on_a_secret_map(scene) if self.random.random() < 0.7 else scene)
        self.fight = scene.fight.id

    def on_a_secret_map(self, scene):
        """The map's name, a door, a zone and a hidden foe are marked, and a zone gives what may be a secret."""
        situations = [one.key for one in self.system.ground.zone_situations(self.gm.campaign)]
        corners = ((-9, -9), (9, -9), (9, 9), (-9, 9))
        zones = (
            Zone(id="hushzone", name="Hushtrap", corners=corners, slow=True, secret=True),
            Zone(id="mist", name="Mist", corners=corners, situation=self.random.choice(situations)),
        )
        door = Wall(start=(4, -3), end=(4, 3), kind="door", id="hushdoor", secret=True)
        scene = movement.on_map(scene, GroundMap(id=new_id(), name="Hushmap", walls=(door,), zones=zones))
        lurker = replace(self.random.choice(self.foes), id=f"hush{new_id()}", name="Hushlurker", role="copy")
        scene = sides.join_all(scene, [lurker], FOES, hidden=True)
        return rulings.set_state(scene, lurker.id, "unconscious")

    def change_the_ground(self):
        if self.fight:
            self.put_scene(on_the_ground(self.gm.workspace.scene(self.fight), self.random))

    def go_on_fighting(self):
        if not self.fight:
            return self.prepare_a_fight()
        scene = self.gm.workspace.scene(self.fight)
        if scene.fight.status == "prepared":
            return self.put_scene(turn_order.start(scene))
        if scene.fight.pending:
            return self.put_scene(play.advance(scene, scene.fight.pending, self.random, roll_all=True))
        if is_decided(scene) or not scene.fight.acting:
            self.fight = ""
            return self.put_scene(turn_order.finish(scene))
        return self.put_scene(after_a_turn(scene, self.random, self.any_command(scene)))

    def any_command(self, scene):
        choose = self.random.choice
        command = Command(manoeuvre=choose(planning.plan(scene, Command()).manoeuvres).key)
        pickers = [one for one in planning.plan(scene, command).pickers if one.options]
        command = replace(command, **{one.field: choose(one.options).key for one in pickers})
        return choose(
            [
                None,
                replace(
                    command,
                    target=choose([one.id for one in scene.fight.combatants if not one.hidden]),
                    distance=2,
                ),
            ]
        )

    def change_a_situation(self):
        situations = self.system.lasting_situations(self.gm.campaign)
        if self.fight and situations:
            chosen = self.random.choice(situations)
            scene = self.gm.workspace.scene(self.fight)
            self.put_scene(rulings.toggle_situation(scene, self.gm.who, chosen.key, chosen.label))

    def name_a_condition_after_an_entry(self):
        condition = Condition(name=self.any_entry(Entry).name, minutes=30)
        self.store([conditions.with_condition(self.gm.sheet, condition)])

    def let_time_pass(self):
        sheet, lines = conditions.pass_time(self.gm.sheet, 20)
        self.store([sheet], lines)

    def hand_out_loot(self):
        foe = self.random.choice(self.foes)
        for pile in loot.piles(self.gm.campaign, [foe.but(money=0)], ())[:1]:
            self.store([dealer(self.gm.campaign).take_as_loot(self.gm.sheet, pile.item, 1)])

    def take_an_item_away(self):
        items = self.gm.sheet.items
        self.gm.edit(items=tuple(self.random.sample(items, max(1, len(items) - 1))))

    def make_an_item_its_own(self):
        """As the form does it: with a new id, and perhaps a new name."""
        item = self.random.choice(self.gm.sheet.items)
        thing = item.own or self.gm.campaign.entries[item.entry]
        name = self.random.choice([thing.name, "Old thing"])
        self.store([self.with_own(item, replace(thing, id=new_id(), name=name, secret=False))])

    def write_notes_of_my_own(self):
        """On the sheet, in the journal, and as a handout that is not put up."""
        Notes(SheetModel(self.gm.workspace, self.gm.who)).write_as_gm(f"Hushnotes {self.random.random()}")
        Evening(self.gm.workspace).add_note("Hushaside", secret=True)
        with self.gm.workspace.step("a handout", ScreenLink()) as step:
            step.put(Handout(id="letter", name="Hushletter", text="Hushtext"))

    def gestures(self):
        return [
            *[self.go_on_fighting] * 8,
            *[self.change_the_ground] * 2,
            self.change_a_situation,
            self.name_a_condition_after_an_entry,
            self.let_time_pass,
            self.hand_out_loot,
            self.take_an_item_away,
            self.make_an_item_its_own,
        ]


class CranTable(Table):
    def with_own(self, item, thing):
        return self.gm.sheet.with_item(replace(item, own=thing))

    def needed(self, sheet):
        """The ids of what the sheet cannot be played without."""
        return {*references(sheet), *(self.gm.campaign.entries[one].college for one in sheet.spell_book)}

    def edit(self, **changes):
        edit = cran_edits.Edit(self.gm.campaign, self.gm.sheet, replace(self.gm.sheet, **changes))
        self.store([edit.apply("Fate", new_stamp())], [edit.line("Fate")])

    def swap_abilities(self):
        self.edit(abilities=(self.any_entry(cran_entries.Ability).id,))

    def swap_a_skill(self):
        kept = dict(list(self.gm.sheet.skills.items())[1:])
        self.edit(skills={**kept, self.any_entry(cran_entries.Learnable).id: 3}, style="")

    def give_a_weapon(self):
        self.store(
            [
                dealer(self.gm.campaign).take(
                    self.gm.sheet, equipment.Item(id=new_id(), entry=self.any_entry(equipment.Weapon).id)
                )
            ]
        )

    def roll_a_task(self):
        self.roll(tasks.try_task(self.gm.campaign, self.gm.sheet, self.any_entry(cran_entries.Task)))

    def let_a_foe_cast(self):
        spell = self.any_entry(cran_entries.Spell)
        mage = replace(self.foes[0], skills={spell.college: 20}, spell_book=(spell.id,), level=None, style="")
        self.roll(spells.cast(self.gm.campaign, Fighter(mage), [Fighter(self.gm.sheet)], spell))

    def gestures(self):
        own = [self.swap_abilities, self.swap_a_skill, self.give_a_weapon, self.roll_a_task]
        return [*super().gestures(), *own, *[self.let_a_foe_cast] * 3]


class D100Table(Table):
    def with_own(self, item, thing):
        return with_one_off(self.gm.campaign, self.gm.sheet, thing, item.id)

    def needed(self, sheet):
        learnt = tuple(one for one in sheet.practice if one.points or one.edit or one.hours)
        return set(references(replace(sheet, practice=learnt)))

    def any_skill(self):
        return self.any_entry(d100_entries.Skill).id, ""

    def roll_a_skill(self):
        check = checks.Check(self.gm.sheet, self.any_skill(), checks.Circumstances())
        self.roll(checks.resolve(self.gm.campaign, check))

    def hold_a_contest(self):
        campaign = self.gm.campaign
        pair = (self.gm.sheet, self.foes[0])
        sides = (
            contests.contestant_of(campaign, one, self.any_skill(), checks.Circumstances()) for one in pair
        )
        self.roll(contests.resolve(campaign, *sides))

    def award_hours(self):
        self.conclude(
            experience.award(self.gm.campaign, self.gm.sheet, [self.any_skill()], "work", 900, new_stamp())
        )

    def set_a_rating(self):
        self.conclude(
            d100_edits.set_rating(self.gm.campaign, self.gm.sheet, self.any_skill(), 77, "Fate", new_stamp())
        )

    def make_them_forget(self):
        self.gm.edit(practice=self.gm.sheet.practice[2:], terms=self.gm.sheet.terms[:1])

    def gestures(self):
        own = [
            self.roll_a_skill,
            self.hold_a_contest,
            self.award_hours,
            self.set_a_rating,
            self.make_them_forget,
        ]
        return [*super().gestures(), *own]


def marks_in(text):
    return set(MARK.findall(text.lower()))


def allowed_marks(table):
    """The ids and names of what the sheet has now. Never a description, or what a renamed item was called."""
    sheet = table.gm.sheet
    entries = [table.gm.campaign.entries[one] for one in table.needed(sheet)]
    one_offs = [item.own.name for item in sheet.items if item.own]
    renamed = {item.entry for item in sheet.items if item.own} - {
        item.entry for item in sheet.items if not item.own
    }
    names = [one.name for one in entries if one.id not in renamed]
    return marks_in(" ".join([*(one.id for one in entries), *names, *one_offs]))


def check_ground(ground, scene):
    """A secret can also be given away by a shape with no name."""
    known = {one.id for one in scene.fight.combatants if not one.is_secret}
    assert {token.id for token in ground.tokens} <= known
    assert not any(token.face.hidden or token.face.unseen for token in ground.tokens)
    assert not any(one.secret for one in (*ground.scenery.walls, *ground.scenery.zones))
    is_public = {
        one.id: not one.secret or one.id in scene.fight.ground.open_doors
        for one in scene.map.walls
        if one.kind == "door"
    }
    assert all(is_public.get(one.door, True) for one in ground.scenery.walls)
    assert sum("door" in one.look for one in ground.scenery.walls) <= sum(is_public.values())


def exchange(table, player, random):
    gm = table.gm
    table.write_notes_of_my_own()
    own_notes = gm.workspace.get(GmNotes, gm.who)
    sent = gm.send()
    assert marks_in(sent.read_text(encoding="utf-8")) <= allowed_marks(table)
    assert marks_in(repr(papers.character_sheet(gm.campaign, gm.sheet))) <= allowed_marks(table)
    for role in ("party", "foe"):
        assert marks_in(phone_page(gm.campaign, replace(gm.sheet, role=role))) <= allowed_marks(table)
    arrival = player.receive(sent)
    assert not any(one.conflict for one in arrival.changes)

    # Whatever the table has done meanwhile, the file from home brings just what was done at home.
    player.earn(-1)
    with suppress(Refusal):
        random.choice(table.gestures())()
    before = gm.sheet
    assert list(told(gm.receive(player.send()))) == ["Money"]
    assert gm.sheet == replace(before, money=before.money - 1)
    assert gm.workspace.library.load(table.system, gm.workspace.id, GmNotes.shelf) == ([own_notes], [])
    assert player.workspace.everything(GmNotes) == []


@pytest.mark.parametrize(("seed", "share"), [(1, 1), (2, 0.5), (6, 0.8)])
@pytest.mark.parametrize(("key", "table_type"), [("cran", CranTable), ("d100", D100Table)])
def test_no_secret_reaches_a_player_and_none_is_lost_on_the_way_back(
    person, preferences, key, table_type, seed, share
):
    random = Random(seed)
    gm = person("gm", HEROES[key])
    player = person("player", HEROES[key])
    gm.campaigns.add(*marked_starter(SYSTEMS[key], random, share))
    player.join(pack := gm.send_pack())
    table = table_type(gm, random)
    window = PlayersView(gm.workspace, presenter_of(gm.workspace, preferences))
    grounds_with_secrets = 0

    for number in range(120):
        with suppress(Refusal):
            random.choice(table.gestures())()
        showing = window.showing()
        assert marks_in(repr(showing)) == set()
        if showing.ground:
            scene = gm.workspace.scene(running_fight(gm.workspace))
            check_ground(showing.ground.state, scene)
            grounds_with_secrets += scene.map.name == "Hushmap"
        if number % 15 == 0:
            exchange(table, player, random)

    public_log = window.lines(LogFilter())
    for_everyone = [
        pack.read_text(encoding="utf-8"),
        gm.send_pack().read_text(encoding="utf-8"),
        recap := RecapModel(gm.workspace, preferences, ScreenLink()).markdown(),
        log_as_markdown("The log", public_log),
        repr([public_log, papers.rules_reference(gm.campaign), papers.blank_sheet(gm.campaign)]),
    ]
    assert marks_in(" ".join(for_everyone)) == set()
    # The play did touch secrets, and the players were told of it.
    assert len(marks_in(repr(gm.workspace.lines(LogFilter())))) > 10
    assert len(public_log) > 30
    assert "## Fights" in recap
    assert grounds_with_secrets > 0

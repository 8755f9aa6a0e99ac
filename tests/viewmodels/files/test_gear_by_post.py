"""Gear, money and companions between a GM's library and a player's."""

import json
from dataclasses import replace
from random import Random

import pytest

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.rules.combat import play, sides
from cran_desktop.rules.combat.fight import Pending
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.effects import HealingEffect
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.templates import KitItem, Template
from cran_desktop.rules.systems import system_named
from cran_desktop.viewmodels.characters import companions
from cran_desktop.viewmodels.characters.gear.hoards import STASH
from cran_desktop.viewmodels.characters.new_character import NewCharacter
from cran_desktop.viewmodels.characters.roster import Roster
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.loot import Loot
from cran_desktop.viewmodels.files.import_listing import listing_of
from tests.fighting import menu_item
from tests.kit import Hands, with_thing
from tests.post import conflicts

SYSTEMS = pytest.mark.parametrize("system", ["cran", "d100"])


def sentences(model):
    return [one.sentence for one in model.changes]


def flagged(model):
    return {one.sentence: one.flag for one in model.changes if one.flag}


def hands(person, who=""):
    return Hands(person.workspace, who or person.who)


def stock(person, who=""):
    return hands(person, who).stock()


@pytest.fixture
def table(person):
    """A GM with a few things at round prices, and a player with that pack and a new character."""

    def make(system="cran"):
        gm = person("gm")
        gm.campaigns.start(system_named(system))
        gear = gm.workspace.system.entry_type("gear")
        gm.put(
            gm.campaign.with_house_rule("starting_money", 200).info,
            gear(id="t-sack", name="Kit sack", price=10, holds=20),
            gear(
                id="t-potion",
                name="Potion",
                price=30,
                weight=0.5,
                used_up=True,
                effects=(HealingEffect(heals="4"),),
            ),
            gear(id="t-glass", name="Field glass", price=40),
            gear(id="t-nails", name="Nails", price=1, weight=0.1),
            gear(id="t-idol", name="Idol", price=100, not_for_sale=True),
        )
        player = person("player")
        player.join(gm.send_pack())
        gm.who = player.who = Roster(player.workspace).create("party")
        return gm, player

    return make


@pytest.fixture
def playing(table):
    """The same, with the character in play in both libraries, and with 200 in money."""
    gm, player = table()
    player.edit(finished=True)
    gm.receive(player.send())
    return gm, player


@SYSTEMS
def test_the_money_is_right_on_both_sides_from_a_template_to_a_purchase_at_home(table, system):
    gm, player = table(system)

    def both_have(money, **things):
        for person in (gm, player):
            assert (person.sheet.money, stock(person)) == (money, things)
            assert sum(line.money for line in person.sheet.history) == money

    def send_home():
        assert conflicts(player.receive(gm.send())) == []

    kit = (KitItem(entry="t-sack"), KitItem(entry="t-potion"))
    gm.put(replace(gm.campaign.offered(Template)[0], id="t-pedlar", name="Pedlar", kit=kit))
    player.update(gm.send_pack())
    choice = NewCharacter(player.workspace)
    choice.choose("t-pedlar")
    gm.who = player.who = Roster(player.workspace).add(choice.take())
    home = hands(player)
    home.buy("t-potion")
    home.put("Potion", "in Kit sack")
    player.edit(finished=True)
    arrival = gm.receive(player.send())
    assert [
        card.lines for card in listing_of(arrival).cards if card.heading.startswith("What was bought")
    ] == [
        (
            "Started with 200 in money",
            "Bought Kit sack for 10",
            "Bought Potion for 30",
            "Bought Potion for 30",
        )
    ]
    both_have(130, sack=1, potion=2)

    fights = Fights(gm.workspace)
    fights.new()
    foe = gm.workspace.system.from_quick(gm.workspace.system.quick_foe(name="Robber"), "robber")
    foe = with_thing(gm.campaign, replace(foe, money=25), "t-idol", quantity=3)
    fights.change("a foe", lambda scene: sides.join(scene, replace(foe, role="copy"), "Foes"))
    fights.finish()
    fights.reload()
    loot = Loot(fights)
    loot.take_from_all(True)
    loot.choose(*(row.key for row in loot.state().rows))
    menu_item(loot.takers_menu(), gm.sheet.name).run()
    send_home()
    both_have(155, sack=1, potion=2, idol=3)

    at_the_table = hands(gm)
    at_the_table.give("Idol", "Party stash", 1)
    at_the_table.give_money("Party stash", 5)
    send_home()
    both_have(150, sack=1, potion=2, idol=2)
    assert (hands(gm, STASH).sheet.money, stock(gm, STASH)) == (5, {"idol": 1})

    at_the_table.sell("Idol", 1)
    send_home()
    both_have(200, sack=1, potion=2, idol=1)

    at_the_table.use("Potion")
    assert "uses the potion" in gm.workspace.lines(LogFilter())[-1].line.text
    # The purchase at home crosses the potion in the post.
    home.buy("t-glass")
    purchase = gm.receive(player.send())
    assert (sentences(purchase), flagged(purchase)) == (["Bought Field glass for 40"], {})
    send_home()
    both_have(160, sack=1, potion=1, idol=1, glass=1)
    assert gm.sheet.items == player.sheet.items
    assert gm.item("t-potion").inside == gm.item("t-sack").id


@SYSTEMS
def test_what_a_fight_uses_up_is_one_line_of_history_which_the_merge_counts(table, system):
    gm, player = table(system)
    hands(player).buy("t-potion", 5)
    player.edit(finished=True)
    gm.receive(player.send())
    fights = Fights(gm.workspace)
    fights.new()
    foe = gm.workspace.system.from_quick(gm.workspace.system.quick_foe(name="Robber"), "robber")
    fights.change("a foe", lambda scene: sides.join(scene, replace(foe, role="copy"), "Foes"))
    fights.start()
    manoeuvre = gm.workspace.system.uses.manoeuvre(gm.campaign)
    turn = Pending(who=gm.who, command=Command(manoeuvre=manoeuvre, use=f"thing {gm.item('t-potion').id}"))

    def drink():
        fights.change("a drink", lambda scene: play.advance(scene, turn, Random(1), roll_all=True))

    drink()
    drink()
    hands(player).buy("t-potion")
    assert sentences(player.receive(gm.send())) == ["Used Potion × 2 in a fight"]
    assert stock(player) == {"potion": 4}

    drink()
    assert conflicts(gm.receive(player.send())) == conflicts(player.receive(gm.send())) == []
    for person in (gm, player):
        assert [line.text for line in person.sheet.history if line.count < 0] == [
            "Used Potion × 3 in a fight"
        ]
        assert stock(person) == {"potion": 3}


@pytest.mark.parametrize(("answer", "money", "count"), [("ours", 160, 1), ("theirs", 120, 2)])
def test_the_same_purchase_on_both_sides_is_one_question(playing, answer, money, count):
    gm, player = playing
    for person in playing:
        hands(person).buy("t-glass")
    model = gm.receive(player.send(), **{"Field glass": answer})
    assert (sentences(model), conflicts(model)) == (["Bought Field glass for 40"], ["Field glass"])
    assert len(player.receive(gm.send()).changes) == count - 1
    for person in playing:
        assert (person.sheet.money, stock(person)) == (money, {"glass": count})


def test_two_purchases_at_the_same_price_are_no_question(playing):
    gm, player = playing
    hands(gm).buy("t-glass")
    hands(player).buy("t-nails", 40)
    assert conflicts(gm.receive(player.send())) == []
    assert (gm.sheet.money, stock(gm)) == (120, {"glass": 1, "nails": 40})


def test_a_rejected_purchase_keeps_its_money_and_is_taken_back_at_home(playing):
    gm, player = playing
    home = hands(player)
    home.buy("t-nails", 20)
    home.split("Nails", 5)
    home.buy("t-nails", 3)
    model = gm.look_at(player.send())
    model.tick(model.changes[0].part, False)
    model.apply()
    assert (gm.sheet.money, stock(gm)) == (197, {"nails": 3})
    back = player.receive(gm.send())
    assert [(one.sentence, one.rejected) for one in back.changes] == [
        ("Taken back: Bought Nails × 20 for 20", True)
    ]
    assert (player.sheet.money, stock(player)) == (197, {"nails": 3})


def test_what_is_not_simply_bought_at_home_is_flagged_and_not_ticked(playing):
    gm, player = playing
    gm.edit_entry("t-glass", price=45)
    home = hands(player)
    home.buy("t-glass")
    home.take("t-idol")
    home.buy("t-nails", 2)
    home.sell("Nails", 1, price=9)
    home.gear.set_money(500)
    model = gm.look_at(player.send())
    assert flagged(model) == {
        "Bought Field glass for 40": "The price here is 45",
        "Took Idol for free": "Taken for free",
        "Sold Nails for 9": "It usually fetches 0.5",
        "Got 333 in money": "Not granted at the table",
    }
    model.apply()
    assert (gm.sheet.money, stock(gm)) == (198, {"nails": 2})


def test_money_or_a_thing_that_both_sides_parted_with_is_not_spent_twice_unasked(playing):
    gm, player = playing
    hands(gm).take("t-idol")
    player.receive(gm.send())
    hands(gm).give("Idol", "Party stash", 1)
    hands(gm).give_money("Party stash", 190)
    hands(player).sell("Idol", 1)
    hands(player).buy("t-potion", 3)
    model = gm.look_at(player.send())
    assert conflicts(model) == ["Idol"]
    assert flagged(model) == {"Bought Potion × 3 for 90": "More than there is to spend"}


@pytest.mark.parametrize("seed", range(4))
def test_after_any_deals_and_answers_the_history_accounts_for_every_coin_and_thing(playing, seed):
    random = Random(seed)
    for _ in range(5):
        for person in playing:
            for _ in range(random.randrange(4)):
                hands(person).deal_at_random(random, ["t-nails", "t-potion"])
        taker, sender = random.sample(playing, 2)
        model = taker.look_at(sender.send())
        for change in model.changes:
            is_lacking = change.conflict and not change.repeat
            is_gain = change.is_deal and change.text.startswith(("Bought", "Took"))
            model.answer(change.part, "ours" if is_lacking else "theirs")
            if is_gain and change.repeat:
                model.answer(change.part, random.choice(["ours", "theirs"]))
        model.apply()
        history = taker.sheet.history
        assert round(sum(line.money for line in history), 2) == taker.sheet.money
        assert sum(line.count for line in history) == sum(stock(taker).values())


def with_mule(person):
    system = person.workspace.system
    return companions.add_companion(
        person.workspace, person.who, system.from_quick(system.quick_foe(name="Bess"), "")
    )


@SYSTEMS
def test_a_companion_travels_with_its_owner_and_a_load_is_moved_on_both_sheets_or_neither(table, system):
    gm, player = table(system)
    gm.receive(player.send())
    mule = with_mule(gm)
    hands(gm, mule).take("t-glass")
    arrival = player.receive(gm.send())
    assert "Bess, a new companion" in [card.heading for card in listing_of(arrival).cards]
    assert stock(player, mule) == {"glass": 1}

    hands(player, mule).give("Field glass", player.sheet.name, 1)
    hands(gm, mule).take("t-nails")
    model = gm.look_at(player.send())
    assert (len(model.changes), flagged(model)) == (2, {})
    model.tick(model.changes[0].part, False)
    assert set(model.answers.values()) == {"ours"}
    model.tick(model.changes[1].part, True)
    model.apply()
    assert (stock(gm), stock(gm, mule)) == ({"glass": 1}, {"nails": 1})

    Roster(gm.workspace).delete(mule)
    gm.receive(player.send())
    player.receive(gm.send())
    assert gm.workspace.sheets("companion") == player.workspace.sheets("companion") == []


def test_a_companion_made_at_home_comes_only_if_the_gm_ticks_it(playing):
    gm, player = playing
    mule = with_mule(player)
    model = gm.look_at(player.send())
    assert flagged(model) == {"Bess: added (companion)": "Not granted at the table"}
    model.apply()
    assert (gm.sheet.companions, gm.workspace.find(Sheet, mule)) == ((), None)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data.update(companions=[]), "its companions are not those"),
        (lambda data: data["companions"][0]["character"].update(role="foe"), "its companions are not those"),
        (lambda data: data["character"].update(role="stash"), "no character file of its own"),
        (lambda data: (sack := data["character"]["items"][0]).update(inside=sack["id"]), "inside itself"),
    ],
    ids=["missing", "a foe", "a stash", "a ring"],
)
def test_an_impossible_file_is_refused_with_the_reason(table, spoil, reason):
    _, player = table()
    with_mule(player)
    hands(player).buy("t-sack")
    path = player.send()
    data = json.loads(path.read_text(encoding="utf-8"))
    spoil(data)
    path.write_text(json.dumps(data), encoding="utf-8")
    with pytest.raises(Refusal, match=reason):
        read_any(path)

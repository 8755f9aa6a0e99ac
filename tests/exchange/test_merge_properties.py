"""Two sides edit one sheet and post it, and the post delays, reorders, repeats and loses files."""

from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cran_desktop.exchange.files.character_file import CharacterFile, outgoing_clock
from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.exchange.files.versions import latest
from cran_desktop.exchange.merge.sheets import Merge
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran import equipment
from cran_desktop.rules.d100.character.sheet import Item as D100Item
from cran_desktop.rules.model.sheet import Stamp
from cran_desktop.rules.systems import SYSTEMS

ITEMS = {"cran": equipment.Item, "d100": D100Item}
ARROWS = 300_000
numbers = count(1)


class Side:
    def __init__(self, key, home):
        self.system, campaign = SYSTEMS[key], starter_campaign(SYSTEMS[key])
        self.campaign = replace(campaign, info=replace(campaign.info, home=home, for_player=bool(home)))
        self.sheet = self.system.sheet_type(
            id="a", name="A", items=(ITEMS[key](id="arrows", quantity=ARROWS),)
        )
        self.received, self.sent = {}, []

    def do(self, deed, amount):
        sheet = self.sheet
        if deed == "money":
            self.sheet = replace(sheet, money=sheet.money + amount)
        elif deed == "arrows":
            self.sheet = sheet.with_item(replace(sheet.items[0], quantity=sheet.items[0].quantity + amount))
        elif deed == "loot":
            self.sheet = sheet.with_item(
                replace(sheet.items[0], id=f"loot-{(number := next(numbers))}", quantity=number)
            )
        elif deed == "award":
            self.sheet = sheet.with_history(
                Stamp(str(next(numbers))), "award", message("test.award", "Award"), amount
            )
        else:
            self.sheet = replace(sheet, notes=str(amount))

    def send(self):
        received = list(self.received.values())
        clock = outgoing_clock(self.campaign.info.sender, received, next(numbers))
        self.sent.append(
            CharacterFile(
                system=self.system,
                campaign=self.campaign,
                sheet=self.sheet,
                entries=(),
                clock=clock,
                ancestors=latest(received),
            )
        )
        return self.sent[-1]

    def merge(self, file):
        return Merge(self.campaign, self.sheet, list(self.received.values()), file)

    def receive(self, file, answer="theirs"):
        """`answer` settles conflicts."""
        merge = self.merge(file)
        if not merge.is_old:
            self.sheet = merge.result({one.part: answer for one in merge.changes if one.conflict})
            self.received = {one.id: one for one in merge.versions()}
        return merge


def play(key, events):
    sides = Side(key, ""), Side(key, "home")
    sides[1].receive(sides[0].send())
    conflicts = set()
    for who, deed, amount in events:
        side, other = sides[who], sides[1 - who]
        if deed == "send":
            side.send()
        elif deed != "receive":
            side.do(deed, amount)
        elif other.sent:
            file = other.sent[-1 - abs(amount) // 4 % len(other.sent)]
            merge = side.receive(file, "ours" if amount % 2 else "theirs")
            conflicts |= {one.part.field for one in merge.changes if one.conflict}
            assert side.merge(file).changes == []
    return *sides, conflicts


deeds = st.sampled_from(["money", "arrows", "loot", "award", "notes", *["send", "receive"] * 3])
stories = st.lists(st.tuples(st.integers(0, 1), deeds, st.integers(-9, 9)), min_size=15, max_size=60).map(
    # Home deals in thousands, so that the two sides never make the same change, which would be asked about.
    lambda events: [
        (who, deed, (amount or 1) * 1000 if who and deed in ("money", "arrows", "award") else amount)
        for who, deed, amount in events
    ]
)


@pytest.mark.parametrize("key", SYSTEMS)
@settings(max_examples=60)
@given(stories)
def test_whatever_the_post_does_one_more_exchange_leaves_both_with_everything_once(key, events):
    table, home, conflicts = play(key, events)
    table.receive(home.send())
    assert not any(one.conflict for one in home.receive(table.send()).changes)
    done = {
        deed: [amount for _, what, amount in events if what == deed]
        for deed in ("money", "arrows", "loot", "award")
    }
    assert conflicts <= {"notes"}
    assert table.sheet.notes == home.sheet.notes
    for sheet in (table.sheet, home.sheet):
        assert sheet.money == sum(done["money"])
        assert sheet.items[0].quantity == ARROWS + sum(done["arrows"])
        assert len(sheet.items) == 1 + len(done["loot"])
        assert sorted(deed.points for deed in sheet.history) == sorted(done["award"])


@settings(max_examples=40)
@given(stories)
def test_rejecting_every_change_leaves_the_sheet_as_it_was(events):
    table, home, _ = play("cran", events)
    merge = table.merge(home.send())
    assert merge.result({one.part: "ours" for one in merge.changes}) == table.sheet

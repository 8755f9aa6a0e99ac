"""How a campaign's files grow: `python -m tests.benchmarks.long_campaign [--evenings 50 500]`.

Each evening the party of six fights and gets its awards, and every sheet goes home and comes back changed. Half of
the files cross in the post. Every fourth evening brings a foe with a portrait. The exit status is 1 if the library,
the export or the backups grow faster than the evenings, or if the export does not open whole.

Two short cuts change no size. Only the fights that undo still reaches are stored turn by turn, and only as many
evenings end with a backup as the budget keeps. The players' libraries are not measured, and are kept in memory.
"""

import argparse
import gc
import sys
import time
from base64 import b64encode
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.character_file import outgoing_clock
from cran_desktop.exchange.files.versions import Version, latest
from cran_desktop.exchange.merge.sheets import Merge
from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.rules.cran.session import experience
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage import backups
from cran_desktop.storage.backup_budget import MOST_BACKUPS
from cran_desktop.storage.history import UNDOABLE_STEPS, ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.draft import new_id, new_stamp
from cran_desktop.viewmodels.files import exports, incoming_files
from cran_desktop.viewmodels.files.character_import import CharacterImport
from cran_desktop.viewmodels.files.reading import read_file
from cran_desktop.viewmodels.shared.portraits import small_picture
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.pictures import photograph
from tests.played_fights import after_a_turn, is_decided, prepared

TURNS = 40  # In an evening, over as many fights as it takes.
LOOT = 10
SPENT = 1


class Home:
    """A player, who opens the GM's files and sends the sheet back."""

    def __init__(self, campaign, first_file):
        self.campaign = replace(campaign, info=replace(campaign.info, for_player=True, home=new_id()))
        self.file = first_file
        self.sheet = first_file.sheet
        self.versions = [Version.of(first_file.sheet, first_file.clock)]

    def receive(self, file):
        merge = Merge(self.campaign, self.sheet, self.versions, file)
        assert not any(one.conflict for one in merge.changes)
        self.file = file
        self.sheet = merge.result({})
        self.versions = merge.versions()

    def shop_and_send(self):
        basket = Basket(self.campaign, self.sheet)
        cheapest = min(self.sheet.skills, key=basket.next_price)
        if not basket.why_not_higher(cheapest):
            self.sheet = basket.stepped(cheapest, 1).bought(new_stamp())
        self.sheet = replace(self.sheet, money=self.sheet.money - SPENT)
        clock = outgoing_clock(self.campaign.info.sender, self.versions, time.time_ns() // 1000)
        return replace(self.file, sheet=self.sheet, clock=clock, ancestors=latest(self.versions))


class Table:
    """The GM's library, and the evenings that are played in it."""

    def __init__(self, library, folder):
        self.folder = folder
        self.workspace = Campaigns(library).start(SYSTEMS["cran"])
        # The author's award compounds, and would pass a thousand million exp within 200 evenings.
        with self.step() as step:
            step.put(self.workspace.campaign.with_house_rule("award", "5 * rating").info)
        self.random = Random(1)
        self.foes = [one for one in self.workspace.sheets("foe") if not one.is_object]
        for member in self.workspace.sheets("party"):
            self.give_a_portrait(member)
        self.money = {one.id: one.money for one in self.workspace.sheets("party")}
        self.homes = {who: Home(self.workspace.campaign, self.send(who)) for who in self.money}

    def step(self):
        return self.workspace.step("a step", ScreenLink())

    def give_a_portrait(self, sheet):
        photograph(self.random.random()).save(str(path := self.folder / "face.png"))
        portrait = Portrait(id=new_id(), image=b64encode(small_picture(path)).decode())
        with self.step() as step:
            step.put(portrait, replace(sheet, portrait=portrait.id))

    def send(self, who):
        exports.export_character(self.workspace, who, path := self.folder / "sent.cranchar")
        return read_any(path)

    def play(self, evening, turn_by_turn):
        workspace = self.workspace
        if evening % 4 == 0:
            self.give_a_portrait(
                replace(self.random.choice(self.foes), id=new_id(), name=f"Villain {evening}")
            )
        turns = TURNS
        while turns:
            turns -= self.fight(turns, turn_by_turn)
        with self.step() as step:
            for member in workspace.sheets("party"):
                awarded = experience.award(workspace.campaign, member, self.random.randint(1, 4), new_stamp())
                step.put(replace(awarded.fighters[0].sheet, money=member.money + LOOT))
                step.say(*awarded.lines)
            step.put(replace(workspace.campaign.info, evening=evening + 1))
        for number, (who, home) in enumerate(self.homes.items()):
            crossing = home.shop_and_send() if number % 2 else None
            home.receive(self.send(who))
            CharacterImport(workspace, crossing or home.shop_and_send()).apply()
            self.money[who] += LOOT - SPENT

    def fight(self, most_turns, turn_by_turn):
        """Plays a fight, and returns how many turns it took."""
        workspace = self.workspace
        party = [workspace.system.unharmed(one) for one in workspace.sheets("party")]
        foes = self.random.choices(self.foes, k=5)
        scene = turn_order.start(prepared(workspace.system, workspace.campaign, party, foes))
        unstored = ()
        turns = 0
        while turns < most_turns and not is_decided(scene):
            if turn_by_turn:
                with self.step() as step:
                    workspace.put_scene(step, scene)
            else:
                unstored += scene.log
            scene = after_a_turn(scene, self.random)
            turns += 1
        with self.step() as step:
            workspace.put_scene(step, turn_order.finish(replace(scene, log=unstored + scene.log)))
        return turns

    def sizes(self):
        """In bytes. Raises Refusal or AssertionError unless the export opens with all that the campaign has."""
        workspace = self.workspace
        exports.export_whole_campaign(workspace, pack := self.folder / "whole.cranpack")
        with TemporaryDirectory() as folder, closing(Library(Path(folder, "library.sqlite"))) as other:
            moved = incoming_files.add_whole_campaign(Campaigns(other), read_file(pack))
            assert moved.everything(Sheet) == workspace.everything(Sheet)
            assert moved.lines(LogFilter()) == workspace.lines(LogFilter())
            assert {one.id: one.money for one in moved.sheets("party")} == self.money
        path = workspace.library.path
        kept = sum(one.stat().st_size for one in backups.folder_of(path).rglob("*") if one.is_file())
        return {"library": path.stat().st_size, "export": pack.stat().st_size, "backups": kept}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--evenings", type=int, nargs=2, default=(50, 500), metavar=("FEW", "MANY"))
    few, many = parser.parse_args().evenings
    if not 0 < few < many:
        parser.error("FEW must be at least 1, and less than MANY")
    gc.set_threshold(100_000)  # Or it would walk the same records again and again.
    sizes = {}
    start = time.process_time()
    with TemporaryDirectory() as folder, closing(Library(Path(folder, "library.sqlite"))) as library:
        table = Table(library, Path(folder))
        for evening in range(1, many + 1):
            to_go = (few if evening <= few else many) - evening
            table.play(evening, turn_by_turn=to_go * TURNS < UNDOABLE_STEPS)
            if to_go < MOST_BACKUPS:
                backups.make(library.path, "on closing")
                backups.thin(library.path)
            if not to_go:
                sizes[evening] = table.sizes()
                told = ", ".join(f"{name} {size / 1e6:.1f} MB" for name, size in sizes[evening].items())
                print(
                    f"{evening} evenings: {told}. The export opens. ({time.process_time() - start:.0f} s of CPU)"
                )
    growth = {name: sizes[many][name] / sizes[few][name] for name in sizes[few]}
    # Until the budget is full, each evening also adds a backup.
    allowed = dict.fromkeys(growth, many / few)
    allowed["backups"] *= min(many, MOST_BACKUPS) / min(few, MOST_BACKUPS)
    print(
        f"Evenings × {many / few:.1f}: "
        + ", ".join(f"{name} × {times:.1f}" for name, times in growth.items())
    )
    return any(growth[name] > allowed[name] for name in growth)


if __name__ == "__main__":
    sys.exit(main())

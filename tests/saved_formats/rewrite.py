"""Rewrites the folder of the format that is not yet released: `python -m tests.saved_formats.rewrite`.

It holds the snapshot of the schema, and samples that the app's own writers make. To release a format, add the digest
that this prints to RELEASED. From then on, whatever changes the schema needs a higher version.
Until then, a change to the tables goes into this version's own migration.
"""

import argparse
import shutil
from base64 import b64decode
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cran_desktop.exchange.files import contents
from cran_desktop.exchange.files.starters import settings_of, starter_records
from cran_desktop.exchange.files.versions import Version
from cran_desktop.exchange.maps.pictures import PictureFile
from cran_desktop.rules.combat import rulings, sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Pending, Scene
from cran_desktop.rules.ground.maps import Grid, GroundMap, Wall, Zone
from cran_desktop.rules.interface.turn import Command, Harm
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.log import LogFilter, StoredLogLine, note
from cran_desktop.rules.model.records import Portrait, Record
from cran_desktop.rules.model.starter_receipt import StarterReceipt
from cran_desktop.rules.model.writings import EveningNotes, GmNotes, Handout
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.pictures import png
from tests.post import Person
from tests.saved_formats.rare_fields import FIGHTERS, rare_entries, rare_fight, rare_line, rare_sheet
from tests.saved_formats.snapshot import snapshot_of

SAVED = Path(__file__).parent
SCHEMA = "schema.txt"
# Each released version, with the digest of its schema.
RELEASED = {1: "ee043eb5e4b5d676", 2: "3f7155e17909667d"}
NAMES = {"cran": "Żaneta Łoś", "d100": "Ольга Лау"}
_CAST = {"cran": ("brother-odo", "bandit"), "d100": ("winnie-lau", "dock-thug")}


def todays_schema():
    return snapshot_of([SYSTEMS[key] for key in NAMES], Record, StoredLogLine, settings_of)


def digest_of(schema):
    return sha256(schema.encode()).hexdigest()[:16]


def write_samples(folder):
    """A library with a campaign of each system, and each kind of file from it."""
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        with (
            closing(Library(scratch / "gm.sqlite")) as library,
            closing(Library(scratch / "home.sqlite")) as home,
        ):
            for key in NAMES:
                hero, _ = _CAST[key]
                gm = Person(Campaigns(library), scratch, hero)
                _start(gm.campaigns, SYSTEMS[key])
                _exchange_the_sheet(gm, Person(Campaigns(home), scratch, hero))
                _add_a_map(gm)
                _stop_in_mid_attack(gm.workspace)
                _add_what_is_rare(gm)
                shutil.copyfile(gm.send(), folder / f"{key}.cranchar")
                shutil.copyfile(gm.send_pack(), folder / f"{key}-players.cranpack")
                shutil.copyfile(gm.send_everything(), folder / f"{key}-whole.cranpack")
                # The app writes no encounters.
                shutil.copyfile(SAVED / "1" / f"{key}-encounter.json", folder / f"{key}-encounter.json")
        shutil.copyfile(library.path, folder / "library.sqlite")
        shutil.copyfile(home.path, folder / "players-library.sqlite")


def _start(campaigns, system):
    """The starter's lists and foes, with one hero."""
    info, *content = starter_records(system, new_id)
    hero, _ = _CAST[system.key]
    kept = [
        one
        for one in content
        if one.shelf not in ("character", "fight") or one.id == hero or one.group == "foe"
    ]
    campaigns.add(replace(info, id=f"saved-{system.key}", evening=3), kept)


def _exchange_the_sheet(gm, player):
    gm.edit(name=NAMES[gm.workspace.system.key])
    player.join(gm.send_pack())
    player.receive(gm.send())
    player.put(Portrait(id="face", image=png()))
    player.edit(portrait="face", notes="Written at home.", money=player.sheet.money - 1.5)
    gm.receive(player.send())


def _add_a_map(gm):
    """One with a picture, a wall, a secret door and a zone."""
    stored = PictureFile(b64decode(png()))
    gm.workspace.library.add_picture(stored)
    walls = (
        Wall(start=(3, 0), end=(3, 3), in_picture=True),
        Wall(start=(3, 3), end=(3, 4.5), kind="door", id="d", secret=True),
    )
    pond = Zone(id="pond", name="Pond", corners=((6, 1), (9, 1), (9, 4)), surface="water", slow=True)
    size = {"width": 12, "height": 9, "grid": Grid(shape="hex rows", cell=2, origin=(1, 1))}
    gm.put(GroundMap(id="mill", name="Mill", picture=stored.id, walls=walls, zones=(pond,), **size))


def _stop_in_mid_attack(workspace):
    """A hurt hero, a log with a secret in it, and a foe whose attack waits for its first answer."""
    hero, foe = _CAST[workspace.system.key]
    sheet_type = workspace.system.sheet_type
    scene = Scene(workspace.system, workspace.campaign, Fight(id="ambush", name="Ambush", opening_distance=2))
    scene = sides.join(scene, workspace.get(sheet_type, hero), PARTY)
    scene = turn_order.start(sides.join_copies(scene, workspace.get(sheet_type, foe), 2, FOES, new_id))
    scene = rulings.harm(scene, who=hero, blow=Harm(amount=2, ignores_armour=True), random=Random(1))
    scene = rulings.add_condition(scene, who=hero, condition=Condition(name="Dazed", turns=2))
    attacker = next(one.id for one in scene.fight.combatants if one.side == FOES)
    scene = rulings.give_turn(scene, who=attacker)
    scene = scene.with_fight(pending=Pending(who=attacker, command=Command(target=hero)))
    with workspace.step("an attack", ScreenLink("fight", "ambush")) as step:
        workspace.put_scene(step, scene)
        step.say(note("The miller is lying."), secret=True)


def _add_what_is_rare(gm):
    """The fields that are still unused. `test_schema.py` names any that a sample lacks."""
    campaign = gm.campaign
    veteran = rare_sheet(campaign, gm.sheet)
    copies = [replace(gm.sheet, id=who, name=f"The {who}", role="copy") for who in FIGHTERS]
    (picture,) = {one.picture for one in gm.workspace.everything(GroundMap)} - {""}
    with gm.workspace.step("what is rare", ScreenLink()) as step:
        step.put(*rare_entries(campaign), veteran, *copies, rare_fight(campaign))
        step.put(GmNotes(id=gm.who, text="Owes the miller."))
        step.put(
            EveningNotes(id="3", name="Evening 3", title="The mill", date="2026-03-01", story="It burned.")
        )
        step.put(Handout(id="sign", name="A sign", text="*Keep out*", picture=picture))
        step.put(
            replace(campaign.info, uses_ground=False, benched=("veteran",), house={"starting_money": 99})
        )
        step.put(replace(Version.of(veteran, {"gm": 1}), merged=True, disputed=("money",)))
        step.put(StarterReceipt(given={"entry torch": ("0123",)}, answered="4567"))
        step.say(rare_line(), fight="skirmish", round=2)
    with gm.workspace.step("a correction", ScreenLink()) as step:
        step.say(rare_line(gm.workspace.lines(LogFilter())[-1].number), fight="skirmish", round=2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--schema", action="store_true", help="leave the samples as they are")
    arguments = parser.parse_args()
    if contents.VERSION in RELEASED:
        parser.error(
            f"format {contents.VERSION} is released: raise contents.VERSION and schema.REVISION first"
        )
    folder = SAVED / str(contents.VERSION)
    folder.mkdir(exist_ok=True)
    schema = todays_schema()
    (folder / SCHEMA).write_text(schema, encoding="utf-8", newline="\n")
    if not arguments.schema:
        write_samples(folder)
    print(f"Rewrote {folder}. The digest of its schema is {digest_of(schema)}.")


if __name__ == "__main__":
    main()

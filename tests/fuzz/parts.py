"""Files that are spoiled in one part only, such as a body or an area, and then have that part put to use."""

import json
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from cran_desktop.exchange.files.character_file import Outgoing, write_character
from cran_desktop.exchange.files.pack import write_players_pack, write_whole_campaign
from cran_desktop.exchange.files.starters import bare_campaign, starter_campaign, starter_records
from cran_desktop.exchange.printouts import papers
from cran_desktop.exchange.printouts.as_markdown import markdown_of
from cran_desktop.exchange.printouts.for_phone import page_of, phone_page
from cran_desktop.exchange.printouts.recap import recap
from cran_desktop.rules.analysis import tactics
from cran_desktop.rules.combat import planning, play, sides, suggestions, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Pending, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.gear import loot, packing
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.secrets import used_by
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.templates import Template
from cran_desktop.rules.model.writings import EveningNotes, GmNotes, Handout
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.viewmodels.draft import new_stamp
from tests.fuzz.mutations import has_part, spoiled_json
from tests.fuzz.texts import use_note

# Each with the keys, or the kinds of entry, that it is stored under.
PARTS = {
    "body": ("body",),
    "area": ("area",),
    "effect": ("effects", "condition"),
    "container": ("items", "holds"),
    "companion": ("companions",),
    "template": ("template",),
    "writing": ("handouts", "gm_notes", "evenings"),
}
TURNS = 4
_NOTE = "# The mill\n- **Owes** the *miller* 2d6*10\n> ~~Paid~~"


@cache
def _starter_sheets(system):
    ids = map(str, count())
    sheets = (one for one in starter_records(system, lambda: next(ids)) if isinstance(one, Sheet))
    return [one for one in sheets if one.role in ("party", "foe")]


def _written(write, suffix):
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, f"sample{suffix}"))
        return suffix, path.read_bytes()


def _character_files(system):
    """Each of the starter's characters and foes. The characters have a mount."""
    campaign = starter_campaign(system)
    campaign = campaign.with_entries(replace(one, secret=False) for one in campaign.entries.values())
    sheets = _starter_sheets(system)
    mount = replace(next(one for one in sheets if one.id in ("horse", "car")), role="companion")
    for sheet in sheets:
        along = [Outgoing(mount)] if sheet.role == "party" else []
        yield _written(lambda path: write_character(path, campaign, sheet, companions=along), ".cranchar")  # noqa: B023


def _packs(system):
    """One for each template, with only what that needs, and one with the GM's writings."""
    starter = starter_campaign(system)
    bare = bare_campaign(system)
    for template in starter.offered(Template):
        needed = [starter.entries[one] for one in sorted(used_by([template], starter.entries))]
        campaign = bare.with_entries([*needed, template])
        yield _written(lambda path: write_players_pack(path, campaign, 1), ".cranpack")  # noqa: B023
    sheet = system.sheet_type(id="hero", name="Hero", notes=_NOTE)
    writings = [
        GmNotes(id=sheet.id, text=_NOTE),
        Handout(id="sign", name="A sign", text=_NOTE),
        EveningNotes(id="1", name="Evening 1", title="The mill", date="2026-03-01", story=_NOTE),
    ]
    yield _written(lambda path: write_whole_campaign(path, bare, [sheet, *writings], [], 1), ".cranpack")


@cache
def _samples(write):
    return [one for system in SYSTEMS.values() for one in write(system)]


@cache
def _samples_with(part):
    files = _samples(_packs if part in ("template", "writing") else _character_files)
    return [(suffix, content) for suffix, content in files if has_part(json.loads(content), PARTS[part])]


def spoiled_part(part):
    def make(random):
        suffix, content = random.choice(_samples_with(part))
        return suffix, spoiled_json(random, content, PARTS[part])

    return make


@contextmanager
def never_refused():
    """Once a file is accepted, even a refusal would leave a screen that cannot be drawn."""
    try:
        yield
    except Refusal as refusal:
        raise AssertionError(refusal) from refusal


def show(system, campaign, sheet):
    with never_refused():
        for work_out in (system.problems, system.summary, system.key_numbers, system.turn_rank):
            work_out(campaign, sheet)
        for work_out in (system.vitals, system.facts):
            work_out(campaign, Fighter(sheet))
        for listed in packing.in_order(campaign, system.gear, sheet):
            packing.place_of(campaign, system.gear, listed)
            packing.notes(campaign, system, sheet, listed.item)
        loot.piles(campaign, [sheet], [])
        markdown_of([papers.character_sheet(campaign, sheet)])
        phone_page(campaign, sheet)
    system.rest(campaign, sheet, 3, True)


def fight_a_double(system, campaign, sheet):
    """A few turns of smart tactics, which try all that the sheet can do."""
    ids = map(str, count())
    scene = Scene(system, campaign, Fight(id="duel", name="Duel", opening_distance=3))
    for side in (PARTY, FOES):
        scene = sides.join_copies(scene, replace(sheet, role="foe"), 1, side, lambda: next(ids))
    for who in scene.sheets:
        scene = scene.with_combatant(who, auto_roll=True, auto_defend=True)
    scene = turn_order.start(scene)
    random = Random(1)
    for _ in range(TURNS):
        if not scene.fight.acting or turn_order.is_decided(scene):
            return
        pending = scene.fight.pending
        if pending is None:
            with never_refused():
                planning.plan(scene, suggestions.usual_command(scene))
            pending = Pending(who=scene.fight.acting, command=tactics.command_for(scene))
        scene = play.advance(scene, pending, random, roll_all=True)
        for logged in scene.log:
            logged.line.rendered()


def use_templates(system, campaign):
    """Makes a character from the first."""
    for template in campaign.offered(Template)[:1]:
        with never_refused():
            blank = system.sheet_type(id="new", name=template.name)
            made = system.making.build(campaign, template, blank, Random(1), new_stamp)
            system.making.outline(campaign, made.sheet)
        show(system, campaign, made.sheet)


def use_writings(pack):
    with never_refused():
        for record in pack.records:
            if isinstance(record, GmNotes | Handout):
                use_note(record.text)
            elif isinstance(record, EveningNotes):
                told = recap(pack.campaign, record, record.date, pack.lines, (), lambda _: None)
                markdown_of([told])
                page_of(told)

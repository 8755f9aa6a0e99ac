"""For each reader, how to make an input, and what the app does with one that it accepts."""

import contextlib
import csv
import io
import json
import shutil
import tempfile
import zipfile
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from openpyxl import load_workbook

from cran_desktop.cli import table
from cran_desktop.cli.main import _parser
from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.differences import update_from
from cran_desktop.exchange.files.map_files import is_map_file
from cran_desktop.exchange.files.pack import Pack
from cran_desktop.exchange.files.replay import replay
from cran_desktop.exchange.files.spreadsheet import export_lists, list_formats
from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.exchange.merge.sheets import Merge, from_nothing
from cran_desktop.exchange.printouts import papers
from cran_desktop.exchange.printouts.as_markdown import markdown_of
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.combat import fog, movement, planning, play, suggestions
from cran_desktop.rules.combat.fight import Fight, Scene
from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.core.formula import evaluate
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.files.reading import read_file
from cran_desktop.viewmodels.ground.building import gm_state
from cran_desktop.viewmodels.maps.images import ready_to_draw
from cran_desktop.viewmodels.maps.progress import Progress
from cran_desktop.viewmodels.maps.reading import read_source
from cran_desktop.viewmodels.shared.portraits import small_picture
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.fuzz.mutations import DICE_WORDS, FORMULA_WORDS, ODD_VALUES, phrase, spoiled_bytes, spoiled_json
from tests.fuzz.parts import (
    PARTS,
    fight_a_double,
    never_refused,
    show,
    spoiled_part,
    use_templates,
    use_writings,
)
from tests.fuzz.texts import NOTE_WORDS, NUMBER_WORDS, edit_note, use_number
from tests.map_files import noise, picture, universal_vtt
from tests.rules.ground.fields import field

SAVED = Path(__file__).parents[1] / "saved_formats" / "1"
GROUND_EXAMPLES = Path(__file__).parents[1] / "examples" / "ground"


@cache
def saved_character(system):
    return read_file(SAVED / f"{system}.cranchar")


def use_dice(path):
    dice = parse_dice(path.read_bytes().decode())
    assert dice.roll(Random(1)) in dice.totals
    assert parse_dice(str(dice)).totals == dice.totals


def use_formula(path):
    for x in (0, 1, -2.5, 1000):
        evaluate(path.read_bytes().decode(), x=x)


def spoiled_file(pattern):
    def make(random):
        path = random.choice(sorted(SAVED.parent.glob(f"*/{pattern}")))
        return path.suffix, (spoiled_json if random.random() < 0.85 else spoiled_bytes)(
            random, path.read_bytes()
        )

    return make


def use_character(file):
    for one in (file, *file.companions):
        show(file.system, file.campaign, one.sheet)
    ours = saved_character(file.system.key)
    both = file.campaign.with_entries(ours.campaign.entries.values())
    from_nothing(both, file)
    for whole in (False, True):
        merge = Merge(both, replace(ours.sheet, id=file.sheet.id, money=1), ours.ancestors, file, whole)
        show(file.system, both, merge.result({one.part: "theirs" for one in merge.changes}))
    fight_a_double(file.system, file.campaign, file.sheet)


def use_pack(pack):
    ours = saved_character(pack.system.key)
    update_from(pack, ours.campaign, [ours.sheet])
    markdown_of([papers.rules_reference(pack.campaign)])
    use_templates(pack.system, pack.campaign)
    use_writings(pack)
    sheets = {one.id: one for one in pack.records if isinstance(one, Sheet)}
    for sheet in sheets.values():
        show(pack.system, pack.campaign, sheet)
    for ground_map in (one for one in pack.records if isinstance(one, GroundMap)):
        use_ground(ground_map)
    for fight in (one for one in pack.records if isinstance(one, Fight) and one.pending):
        scene = Scene(pack.system, pack.campaign, fight, {one.id: sheets[one.id] for one in fight.combatants})
        scene = play.advance(scene, fight.pending, Random(1), roll_all=True)
        if scene.fight.acting:
            planning.plan(scene, suggestions.usual_command(scene))


def use_file(path):
    file = read_file(path)
    {CharacterFile: use_character, Pack: use_pack}.get(type(file), replay)(file)


@cache
def map_samples():
    pictures = [noise(kind, side=24) for kind in ("PNG", "JPEG", "WEBP")]
    pictures += [
        picture("PNG", dpi=(70, 70)),
        picture("JPEG", progressive=True),
        picture("WEBP", lossless=True),
    ]
    return pictures, universal_vtt(pictures[0], walls=9)


def with_checksums_mended(content):
    """A spoiled PNG whose chunks pass the first check, and so reach the decoder."""
    content = bytearray(content)
    at = 8
    while (end := at + 8 + int.from_bytes(content[at : at + 4])) + 4 <= len(content):
        content[end : end + 4] = zlib.crc32(content[at + 4 : end]).to_bytes(4)
        at = end + 4
    return bytes(content)


def spoiled_picture(random):
    content = bytearray(random.choice(map_samples()[0]))
    for _ in range(random.randint(0, 3)):  # Headers are short, and matter most.
        content[random.randrange(min(len(content), 200))] = random.randrange(256)
    content = spoiled_bytes(random, content) if random.random() < 0.5 else bytes(content)
    is_png = content.startswith(b"\x89PNG")
    return ".png", with_checksums_mended(content) if is_png and random.random() < 0.7 else content


def spoiled_universal_vtt(random):
    if random.random() < 0.2:
        return ".uvtt", universal_vtt(spoiled_picture(random)[1])
    return ".uvtt", (spoiled_json if random.random() < 0.8 else spoiled_bytes)(random, map_samples()[1])


def use_ground(ground_map):
    """A fight lines up on it under fog, and someone is offered a turn."""
    scene = fog.with_fog(movement.on_map(field((1, 1), (4, 1)), ground_map.but(id="map")), "by sight")
    planning.plan(scene, suggestions.usual_command(scene))
    gm_state(scene)


def use_map(path):
    is_map_file(path)
    imported = read_source(path, Progress())
    with never_refused():
        if imported.picture:
            ready_to_draw(imported.picture, Progress())
        use_ground(imported.map)


def spoiled_positions(random):
    content = random.choice(sorted(GROUND_EXAMPLES.glob("*.json"))).read_bytes()
    return ".json", spoiled_json(random, json.dumps(json.loads(content) | {"expect": None}))


@cache
def workbook(system_key, kind):
    """One of a starter's lists, as the app exports it."""
    system = SYSTEMS[system_key]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "list.xlsx")
        export_lists(path, [list_formats(system)[kind].entry_type], Names(system, starter_campaign(system)))
        return path.read_bytes()


@cache
def rows(system_key, kind):
    return [list(row) for row in load_workbook(io.BytesIO(workbook(system_key, kind))).active.values]


def any_list(random):
    system = random.choice(list(SYSTEMS.values()))
    return system.key, random.choice(list(list_formats(system)))


def spoiled_cells(random, chosen):
    """The headings and a few rows. A cell is replaced, or has a word of its phrase replaced."""
    headings, *body = rows(*chosen)
    cells = [list(row) for row in (headings, *random.sample(body, min(len(body), 6)))]
    words = [word for row in body for cell in row for word in str(cell or "").split()] or ["x"]
    for row in random.choices(cells, k=random.randint(0, 3)):
        odd = random.choice(
            [json.dumps(random.choice(ODD_VALUES)), phrase(random, DICE_WORDS + FORMULA_WORDS)]
        )
        phrases = [at for at, cell in enumerate(row) if " " in str(cell)]
        if phrases and random.random() < 0.7:
            at = random.choice(phrases)
            parts = row[at].split(" ")
            parts[random.randrange(len(parts))] = random.choice([odd, "", "0", "9999", random.choice(words)])
            row[at] = " ".join(parts)
        else:
            row[random.randrange(len(row))] = odd
    return cells


def spoiled_text_table(random):
    chosen = any_list(random)
    text = io.StringIO()
    csv.writer(text, delimiter=random.choice(",;\t")).writerows(spoiled_cells(random, chosen))
    content = text.getvalue().encode(random.choice(["utf-8", "utf-16", "cp1252"]), "replace")
    return ".{}.{}.csv".format(*chosen), spoiled_bytes(random, content) if random.random() < 0.3 else content


def spoiled_markdown_table(random):
    chosen = any_list(random)
    headings, *body = spoiled_cells(random, chosen)
    lines = (
        " | ".join(str(cell or "") for cell in row) for row in (headings, ["---"] * len(headings), *body)
    )
    content = "".join(f"| {line} |\n" for line in lines).encode()
    return ".{}.{}.md".format(*chosen), spoiled_bytes(random, content) if random.random() < 0.5 else content


def spoiled_workbook(random):
    chosen = any_list(random)
    suffix = ".{}.{}.xlsx".format(*chosen)
    if random.random() < 0.2:
        return suffix, spoiled_bytes(random, workbook(*chosen))
    return suffix, spoiled_member(random, workbook(*chosen), "xl/worksheets/sheet1.xml")


def spoiled_member(random, archive, likeliest):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(content, "w") as spoiled:
        victim = random.choice([*source.namelist(), *[likeliest] * 8])
        for name in source.namelist():
            spoiled.writestr(
                name, spoiled_bytes(random, source.read(name)) if name == victim else source.read(name)
            )
    return content.getvalue()


def use_table(path):
    _, system, kind, _ = path.name.split(".")
    plural = list_formats(SYSTEMS[system])[kind].entry_type.plural
    words = ["table", plural, str(path), "--system", system]
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        table.run(_parser(words).parse_args(words))


def spoiled_library(random):
    """A few bytes are changed where they lie, as a failing disk would."""
    content = bytearray(
        random.choice([SAVED / "library.sqlite", *SAVED.parent.glob("2/library.sqlite")]).read_bytes()
    )
    for _ in range(random.choice([1, 4, 40])):
        content[random.randrange(random.choice([20_000, len(content)]))] = random.randrange(256)
    return ".sqlite", bytes(content)


def use_library(path):
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Library(Path(shutil.copy(path, folder)))) as library,
    ):
        campaigns = Campaigns(library)
        for info in campaigns.listed():
            workspace = campaigns.open(info)
            workspace.everything(Sheet)
            workspace.lines(LogFilter())
            workspace.undo()


def typed(words):
    return lambda random: (".txt", phrase(random, words).encode())


TARGETS = {
    "dice": (typed(DICE_WORDS), use_dice),
    "formula": (typed(FORMULA_WORDS), use_formula),
    "number": (typed(NUMBER_WORDS), use_number),
    "note": (typed(NOTE_WORDS), edit_note),
    "character": (spoiled_file("*.cranchar"), use_file),
    "pack": (spoiled_file("*.cranpack"), use_file),
    **{part: (spoiled_part(part), use_file) for part in PARTS},
    "encounter": (spoiled_file("*-encounter.json"), use_file),
    "positions": (spoiled_positions, use_file),
    "picture": (spoiled_picture, use_map),
    "portrait": (spoiled_picture, small_picture),
    "vtt": (spoiled_universal_vtt, use_map),
    "csv": (spoiled_text_table, use_table),
    "markdown": (spoiled_markdown_table, use_table),
    "xlsx": (spoiled_workbook, use_table),
    "library": (spoiled_library, use_library),
}

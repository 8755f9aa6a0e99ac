"""What is in doubt is asked once, and nothing in a cell or a heading is dropped in silence."""

from dataclasses import asdict, dataclass
from typing import Annotated, Literal

import openpyxl
import pytest

from cran_desktop.exchange.files.spreadsheet import export_lists
from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.spreadsheets.foes import FoeRow
from cran_desktop.exchange.spreadsheets.importing import plan_import
from cran_desktop.exchange.spreadsheets.list_format import Dialect, ListFormat
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.exchange.spreadsheets.questions import Answers
from cran_desktop.exchange.spreadsheets.reading import Reading
from cran_desktop.exchange.spreadsheets.sources import read_text
from cran_desktop.rules.cran.entries import Approach
from cran_desktop.rules.cran.equipment import Armour, Gear, Weapon
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.d100 import entries as d100
from cran_desktop.rules.d100.system import D100_SYSTEM
from cran_desktop.rules.model.fields import FieldSpec, Weight
from cran_desktop.rules.model.records import Entry
from tests.exchange.spreadsheets.tables import AWKWARD, faults, ods_row, planned, read, write_ods


def values(entries, *fields):
    return [tuple(getattr(entry, field) for field in ("name", *fields)) for entry in entries]


@pytest.mark.parametrize(
    ("name", "entry_type", "fields", "wanted"),
    [
        ("heading-unit.csv", Gear, "weight price", [("Sled", 13.608, 12), ("Anvil", 49.895, 40)]),
        ("price-marks.csv", Gear, "price", [("Sloop", 10_000), ("Barge", 3000), ("Oar", 5)]),
        ("coin-prefix.tsv", Gear, "price", [("Hand lamp", 10), ("Breather", 150)]),
        ("die-size.csv", Weapon, "damage", [("Gutting knife", "1d4"), ("Reaping hook", "2d6")]),
        (
            "reach.csv",
            Weapon,
            "reach max_range",
            [("Cudgel", 1.524, 0), ("Eel spear", 3.048, 0), ("Reed bow", 1.5, 24.384)],
        ),
        ("two-ranges.csv", Weapon, "max_range", [("Reed bow", 85.344)]),
        ("markdown-marks.md", Armour, "price", [("Quilted coat", 10), ("Horn coat", 80)]),
        ("markdown-page.md", Gear, "price", [("Rope", 2)]),
    ],
)
@pytest.mark.parametrize("system", [CRAN_SYSTEM, D100_SYSTEM], ids=["cran", "d100"])
def test_an_awkward_table_is_read_right(system, name, entry_type, fields, wanted):
    assert values(read(AWKWARD / name, entry_type, bare_campaign(system)), *fields.split()) == wanted


@pytest.mark.parametrize(
    ("source", "field", "outcomes"),
    [
        (AWKWARD / "side-by-side.csv", "price", [[("Rope", 2), ("Lamp", 3)], [("Mule", 40), ("Hound", 15)]]),
        (AWKWARD / "wrong-name-column.csv", "weight", [[("Rope", 2), ("Tent", 8)], [("1", 2), ("2", 8)]]),
        (
            AWKWARD / "thousands.md",
            "price",
            [[("Spyglass", 1000), ("Rope", 1)], [("Spyglass", 1), ("Rope", 1)]],
        ),
        ("Item,Cost,,Item,Cost\nRope,2,,Mule,40", "price", [[("Rope", 2)], [("Mule", 40)]]),
        (
            "Item,Cost,,Animal,Weight\nRope,2,,Mule,400",
            "weight",
            [[("Rope", 0)], [("Mule", 400)], [("Rope", 400)]],
        ),
        ("Item,Cost,Animal,Price\nRope,2,Mule,40", "price", [[("Rope", 2)], [("Rope", 40)]]),
        ("Name,Weight (kg),Weight (lb)\nRope,1,2", "weight", [[("Rope", 1)], [("Rope", 0.907)]]),
        ("Item,Thing,Cost\nA-1,Rope,2", "price", [[("Rope", 2)], [("A-1", 2)]]),
        ("Type,Model,Cost\nLamp,Storm,2", "price", [[("Lamp", 2)], [("Storm", 2)]]),
        ("Item,Cost,Weight\nTools,,\nAwl,2,1", "price", [[("Awl", 2)], [("Tools", 0), ("Awl", 2)]]),
    ],
)
def test_a_doubt_is_one_question_and_each_choice_settles_it(source, field, outcomes):
    (question,) = planned(source, Gear).open_questions
    assert [values(read(source, Gear, **asdict(one.answers)), field) for one in question.choices] == outcomes
    for choice in question.choices:
        assert planned(source, Gear, **asdict(choice.answers)).questions[0].answer == choice.label


@pytest.mark.parametrize(
    "text",
    [
        "Name,Type,Cost\nRope,tool,2",
        "Item #,Name,Cost\n1,Rope,2",
        "Name,Cost,Price\nRope,2,2",
        "Name,Cost,Price\nRope,2,",
        "Name,,Colour,Cost\nRope,,brown,2",
        "Name,Cost,Weight\nRope,2,1\nChalk,,\nTent,5,8",
    ],
)
def test_what_is_not_in_doubt_is_not_asked(text):
    assert values(read(text, Gear), "price")[0] == ("Rope", 2)


def test_a_second_column_of_remarks_is_pointed_out_and_can_be_joined():
    text = "Name,Notes,Special\nRope,a,b"
    plan = planned(text, Gear)
    assert (read(text, Gear)[0].description, plan.questions[0].answer) == ("a", "Column B “Notes”")
    assert "only B is read as the Description" in plan.notes[0]
    joined = plan.questions[0].choices[-1].answers
    assert read(text, Gear, **asdict(joined))[0].description == "a\nb"


def test_codes_are_names_where_no_column_has_better_and_remarks_are_no_units():
    (rifle,) = read("Weapon,Damage,Min ST (1h),Reach\nM16,2d6,9,1-2")
    assert (rifle.name, rifle.min_st, rifle.reach) == ("M16", 9, 1.5)
    assert "“x10”" in faults("Name,Damage,HP (x10)\nRam,2d6,9")[0]


def test_the_rate_between_coins_is_asked_once():
    path = AWKWARD / "mixed-coins.csv"
    plan = planned(path)
    assert [question.unit for question in plan.open_questions] == ["sp"]
    assert [row.fate for row in plan.rows] == ["waiting", "added", "added"]
    assert [one.price for one in read(path, worths={"sp": "1/10"})] == [0.2, 12, 9]
    assert [question.unit for question in planned(path, worths={"sp": "1"}).open_questions] == ["gp"]
    assert [one.price for one in read(path, worths={"sp": "1", "gp": "20"})] == [2, 240, 180]


@pytest.mark.parametrize(
    ("cells", "worths", "prices"),
    [
        ("$2|25¢", {}, [2, 0.25]),
        ("£2|50p", {}, [2, 0.5]),
        ("2 gp 5 sp|1 Gold", {"sp": "0,1"}, [2.5, 1]),
        ("2 gp|5 sp|3|0", {"sp": "0.1", "plain": "1"}, [2, 0.5, 3, 0]),
        ("$2|€3", {"€": "1.1"}, [2, 3.3]),
        ("2M|3M", {"m": "1000000"}, [2e6, 3e6]),
        ("2 bob|3", {"bob": "12"}, [24, 3]),
    ],
)
def test_no_mark_of_a_price_is_dropped(cells, worths, prices):
    text = "Name\tCost" + "".join(f"\nThing {at}\t{cell}" for at, cell in enumerate(cells.split("|")))
    assert {question.unit for question in planned(text, Gear).open_questions} == worths.keys()
    assert [one.price for one in read(text, Gear, worths=worths)] == prices


@pytest.mark.parametrize(
    ("heading", "cell", "unit", "worth", "field", "value"),
    [
        ("Range (hexes)", "10", "hexes", "5 ft", "max_range", 15.24),
        ("Range", "10 paces", "paces", "0,75", "max_range", 7.5),
        ("Weight (cn)", "100", "cn", "0.05", "weight", 5),
        ("Weight in slots", "2", "slots", "3", "weight", 6),
        ("Cost (gp per 20)", "10 gp", "per 20", "1/20", "price", 0.5),
    ],
)
def test_an_unknown_unit_is_asked_about_by_name(heading, cell, unit, worth, field, value):
    text = f"Name\tDamage\t{heading}\nBow\t1d6\t{cell}\nSling\t1d4\t{cell}"
    (question,) = faults(text)
    assert f"“{unit}”" in question
    assert getattr(read(text, worths={unit: worth})[0], field) == value


@pytest.mark.parametrize("worth", ["lots", "0", "-1", "2 kg"])
def test_a_worth_that_will_not_do_leaves_its_question_open(worth):
    (question,) = planned("Name,Damage,Range (hexes)\nBow,1d6,9", worths={"hexes": worth}).open_questions
    assert question.problem


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Name,Damage (large)\nBow,1d6", "whatever “large” means"),
        ("Name,Damage (large)\nBow,1d6 fire", "whatever “large” means"),
        ("Name;Damage;Weight (kg, empty)\nBow;1d6;2", "“kg empty”"),
        ("Name,Damage,Range\nBow,1d6,20/60", "the longest is read"),
        ("Name,Damage,Range\nClub,1d6,1", "reach in melee: row 2"),
    ],
)
def test_what_is_read_loosely_is_noted(text, note):
    (found,) = planned(text).notes
    assert note in found


def test_dice_may_be_spread_over_columns():
    text = "Name,# dice,Sides,Damage bonus\nAxe,2,d6,1\nPin,1,4,-1\nRod,1,8,-"
    assert [one.damage for one in read(text)] == ["2d6+1", "1d4-1", "1d8"]


def test_a_short_range_stays_one_where_it_is_meant(tmp_path):
    assert read("Name,Damage,Range,Thrown\nNet,1d4,3,yes")[0].max_range == 3
    pistol = d100.Weapon(id="new0", name="Stinger", damage="1d10", max_range=2)
    bare = bare_campaign(D100_SYSTEM)
    export_lists(tmp_path / "arms.xlsx", [d100.Weapon], Names(D100_SYSTEM, bare.with_entries([pistol])))
    assert read(tmp_path / "arms.xlsx", d100.Weapon, bare) == [pistol]


@pytest.mark.parametrize(
    ("system", "number"), [(CRAN_SYSTEM, "hp"), (D100_SYSTEM, "endurance")], ids=["cran", "d100"]
)
def test_a_foe_has_its_hp_and_its_walking_speed_is_no_missiles(system, number):
    campaign = bare_campaign(system)
    rows = read(AWKWARD / "foe-speed.csv", FoeRow, campaign)
    assert [system.key_numbers(campaign, row.as_sheet(system))[number].value for row in rows] == [30, 90]
    assert "speed" not in planned(AWKWARD / "foe-speed.csv", FoeRow, campaign).fields


def test_markdown_is_read_as_it_looks_on_the_page():
    page = """Prices | as of spring

        ## Tools
        | **Item** | Cost | Notes |
        |:--|--:|---|
        | [*Awl*](awl.md) | `2` | Sharp \\| small<br>Salt &amp; rust |
        | file_of_iron | 3 | 2 * 3 * 4 |
        More follow.

        | Item | Cost | Notes |
        |---|---|---|
        | __Saw__ | lots | |

        | Day | Weather |
        |---|---|
        | Monday | rain |"""
    assert faults(page, Gear) == ["Row 12, column B (Price): “lots” is not a number."]
    assert values(read(page.replace("lots", "4"), Gear), "price", "description") == [
        ("Awl", 2, "Sharp | small\nSalt & rust"),
        ("file_of_iron", 3, "2 * 3 * 4"),
        ("Saw", 4, ""),
    ]


def test_a_unit_that_is_only_in_a_cells_format_is_read(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Weight", "Cost"], ["Sled", 1.125, 12_000]):
        book.active.append(row)
    book.active["B2"].number_format = '0.0" lb"'
    book.active["C2"].number_format = '0,"k"'
    book.save(tmp_path / "gear.xlsx")
    assert values(read(tmp_path / "gear.xlsx", Gear), "weight", "price") == [("Sled", 0.51, 12_000)]
    sled = ods_row("Sled", 30).replace('"30"/>', '"30"><text:p>30,0 lb</text:p></table:table-cell>')
    assert read(write_ods(tmp_path / "gear.ods", ods_row("Name", "Weight") + sled), Gear)[0].weight == 13.608


@pytest.mark.parametrize(
    ("above", "name", "encoding"),
    [(250_000, "Épée", "utf-8"), (0, "Thieves’ tools", "cp1252"), (0, "Длинный меч", "cp1251")],
)
def test_one_odd_letter_is_read_right_wherever_it_stands(tmp_path, above, name, encoding):
    path = tmp_path / "gear.csv"
    path.write_bytes(f"Name,Cost,Junk\r\nRope,2,{'x' * above}\r\n{name},25,\r\n".encode(encoding))
    assert read(path, Gear)[-1].name == name


@dataclass(frozen=True, kw_only=True)
class Relic(Entry):
    noun = "relic"
    plural = "Relics"

    kind: Literal["relic"] = "relic"
    weight: Weight = 0
    glow: Annotated[int, FieldSpec("Glow")] = 0
    parts: Annotated[tuple[Approach, ...], FieldSpec("Parts")] = ()


def test_a_system_with_no_dialect_goes_by_its_labels():
    list_format = ListFormat(Relic, Dialect())
    (grid,) = read_text("Relic,Glow,Wt (lb),Parts\nOrb,3,2,many", list_format.headings.count_known)
    plan = plan_import(
        Reading(list_format, grid, Answers()), Names(CRAN_SYSTEM, bare_campaign(CRAN_SYSTEM)), lambda: "orb"
    )
    assert plan.entries("added") == [Relic(id="orb", name="Orb", glow=3, weight=0.907)]


@pytest.mark.parametrize(
    "table",
    [
        "Item,Weight\nRope,10\nChalk,2 lb\nTent,20 lb\nPin,0",
        "Gear (all weights in pounds),\nItem,Weight\nRope,10",
        "Item,Weight*\nRope,10\n* In lbs.,",
    ],
)
def test_a_plain_weight_among_pounds_is_asked_about(table):
    (question,) = faults(table, Gear)
    assert question.startswith("In column B, “10” has no unit")
    assert read(table, Gear, worths={"plain weight": "1 lb"})[0].weight == 4.536
    assert read(table, Gear, worths={"plain weight": "1 kg"})[0].weight == 10


@pytest.mark.parametrize(
    "table",
    [
        "Item,Weight\nRope,10\nChalk,200 g\nPin,5 g",
        "Item,Weight\nRope,10\nChalk,2 lb",
        "Item,Weight (kg)\nRope,10\nChalk,2 lb\nTent,20 lb",
        "Prices in pounds,\nItem,Weight\nRope,10",
    ],
)
def test_a_plain_weight_is_otherwise_in_kilograms(table):
    assert read(table, Gear)[0].weight == 10


@pytest.mark.parametrize("headings", ["Item,Cost,Coin,Weight,Unit", "Item,Cost,,Weight,"])
def test_a_coin_or_unit_in_the_next_column_belongs_to_its_number(headings):
    table = f"{headings}\nRope,1,gp,10,lb.\nTent,8,sp,2,kg\nPin,-,,,"
    assert values(read(table, Gear, worths={"sp": "0.1"}), "price", "weight") == [
        ("Rope", 1, 4.536),
        ("Tent", 0.8, 2),
        ("Pin", 0, 0),
    ]


def test_a_column_of_sizes_beside_the_prices_is_no_coin():
    assert values(read("Item,Cost,Size\nRope,1,S\nTent,8,S", Gear), "price") == [("Rope", 1), ("Tent", 8)]

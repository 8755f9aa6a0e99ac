import json

import pytest

from cran_desktop.cli.main import main
from tests.exchange.spreadsheets.tables import AWKWARD


@pytest.fixture
def table(tmp_path, capsys):
    def run(text, kind, *flags):
        path = tmp_path / "list.csv"
        path.write_text(text, encoding="utf-8")
        return main(["table", kind, str(path), *flags]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("kind", ["weapon", "Weapons"])
def test_weapons_have_the_keys_of_an_encounter_file_and_a_weight(table, kind):
    text = (
        "Name,Damage,Min ST,Max damage,HP,Speed,Max range,Weight\nBow,D6,9,8,5,2,150,0.9\nAxe,d6+1,11,,10,,,2"
    )
    status, out, err = table(text, kind, "--json")
    keys = ("name", "damage", "min_st", "max_damage", "hp", "speed", "max_range", "weight")
    assert (status, err) == (0, "")
    assert [[weapon[key] for key in keys] for weapon in json.loads(out)] == [
        ["Bow", "1d6", 9, 8, 5, 2, 150, 0.9],
        ["Axe", "1d6+1", 11, None, 10, None, None, 2],
    ]


def test_d100_weapons_name_their_skill(table):
    text = "Name;Skill;To-hit;Damage;Range\nRifle;Long guns;+10;4d10+d8;800 m"
    (rifle,) = json.loads(table(text, "weapons", "--system", "d100", "--json")[1])
    assert [rifle[key] for key in ("skill", "to_hit", "damage", "max_range")] == [
        "Long guns",
        10,
        "4d10+1d8",
        800,
    ]


def test_people_get_each_entry_with_its_values_and_hear_of_columns_left_out(table):
    assert table("Name,Cost,Effects,Colour\nTough,8,HP +2,red", "abilities") == (
        0,
        "Tough\n  Cost: 8 chp\n  Effects: HP +2\n",
        "cran: Left out, as no column of this list: “Colour”.\n",
    )


def test_a_bad_cell_prints_no_entries(table):
    assert table("Name,Damage,HP\nClub,1d6,5\nMace,1d6,lots", "weapons", "--json") == (
        1,
        "",
        "cran: list.csv: Row 3, column C (HP): “lots” is not a number.\n",
    )


def test_an_unknown_list_is_wrong_usage(table):
    status, _, err = table("Name\nA", "spells", "--system", "d100")
    assert status == 2
    assert "It has: skills, cultures" in err


@pytest.mark.parametrize(
    ("name", "kind", "flags", "wanted"),
    [
        ("side-by-side.csv", "gear", "--column D=none --column E=none", ["Rope", 2]),
        ("wrong-name-column.csv", "gear", "--column A=none --column B=name", ["Rope", 0]),
        ("thousands.md", "gear", "--decimal point", ["Spyglass", 1000]),
        ("mixed-coins.csv", "weapons", "--coin sp=NUMBER", ["Cosh", 0.2]),
    ],
)
def test_a_doubt_is_refused_with_the_flags_that_settle_it(table, name, kind, flags, wanted):
    text = (AWKWARD / name).read_text(encoding="utf-8")
    status, out, err = table(text, kind, "--json")
    assert (status, out) == (1, "")
    assert flags in err
    first = json.loads(table(text, kind, "--json", *flags.replace("NUMBER", "0.1").split())[1])[0]
    assert [first["name"], first["price"]] == wanted


def test_units_and_rows_are_answered_by_flags_too(table):
    text = "Item,Cost,Weight (slots)\nTools,,\nAwl,2,3"
    assert table(text, "gear", "--unit", "Slots=2 lb", "--leave-out", "2")[:2] == (
        0,
        "Awl\n  Weight: 2.722 kg\n  Price: 2\n",
    )


@pytest.mark.parametrize("flags", ["--column 2=price", "--column B=colour", "--coin sp", "--keep first"])
def test_a_flag_that_makes_no_sense_is_wrong_usage(table, flags):
    assert table("Name,Cost\nRope,2", "gear", *flags.split())[0] == 2


@pytest.mark.parametrize(
    ("count", "last"), [(30, "Row 31, column B (Weight): “heavy” is not a number."), (52, "And 2 more.")]
)
def test_every_bad_cell_is_named_up_to_fifty(table, count, last):
    lines = table("Name,Weight" + "".join(f"\nSack {at},heavy" for at in range(count)), "gear")[
        2
    ].splitlines()
    assert (len(lines), lines[-1].strip()) == (min(count, 51), last)


def test_a_password_is_named(capsys):
    assert main(["table", "gear", str(AWKWARD / "password-ods.ods")]) == 1
    assert "It has a password" in capsys.readouterr().err

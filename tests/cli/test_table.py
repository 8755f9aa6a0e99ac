import json

import pytest

from cran_desktop.cli.main import main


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

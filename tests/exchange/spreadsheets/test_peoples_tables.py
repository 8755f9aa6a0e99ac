"""Headings, cells and layouts as GMs write them."""

import pytest

from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.rules.cran.entries import Ability, Approach, College, Skill, Spell, Task
from cran_desktop.rules.cran.equipment import Armour, Gear, Weapon
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.d100 import entries as d100
from cran_desktop.rules.d100.system import D100_SYSTEM
from tests.exchange.spreadsheets.tables import faults, planned, read

BOW = Weapon(id="new0", name="Bow", damage="1d6", min_st=9, max_damage=8, hp=5, max_range=150, weight=2)
SCHOOLED = bare_campaign(CRAN_SYSTEM).with_entries(
    [College(id="fire", name="Fire"), Skill(id="burglar", name="Burglar"), Skill(id="scout", name="Scout")]
)


@pytest.mark.parametrize(
    "headings",
    [
        "Weapon Name,Dmg.,Str Req,Max Dmg.,Hit Pts,Rng (m),Wt. (kg.)",
        "Type,Damage roll,Required strength,Damage cap,Weapon HP,Range in metres,Weight/kg",
        "name:,baseDamage,ST (min),Damage (max),hitPoints,Range (max),Mass [kg]",
        ',Damage,"Min\nST",Maximum,Durability,Range,kg',
        "Name,Damage,Min,Max,HP,Range,Weight\n,,ST,damage,,,",
        "Name,Damage,Min ST,Max damage,HP,Range,Weight\n,,-,-,-,(m),kg",
        "Name,Damage,Min ST,Max damage,HP,Range,Weight\n----,---,---,---,---,---,---",
    ],
)
def test_headings_are_known_by_their_words(headings):
    assert read(f"{headings}\nBow,1d6,9,8,5,150,2") == [BOW]


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        ("Weight (lbs.)", "2", "weight", 0.907),
        ("Weight \uff08lb\uff09", "2", "weight", 0.907),
        ("Weight (stone)", "1", "weight", 6.35),
        ("Weight", "1 1/2 kg", "weight", 1.5),
        ("Weight", "1½", "weight", 1.5),
        ("Weight", "3e-1", "weight", 0.3),
        ("Weight", "negligible", "weight", 0),
        ("Range", "100'", "max_range", 30.48),
        ("Range in yards", "100", "max_range", 91.44),
        ("Range", "Melee", "max_range", 0),
        ("Speed", "0", "speed", 1),
        ("Max damage", "no limit", "max_damage", None),
        ("Min ST", "9+", "min_st", 9),
        ("Cost", "15 gp", "price", 15),
        ("Cost (gold)", "15 gp", "price", 15),
        ("Price", "£3.50", "price", 3.5),
        ("lbs", "2", "weight", 0.907),
        ("Weight lbs. each", "2", "weight", 0.907),
        ("Weight (in pounds, per item)", "2", "weight", 0.907),
        ("Weight (lb) each", "2", "weight", 0.907),
        ("Weight #", "2", "weight", 0.907),
        ("weight_oz", "16", "weight", 0.454),
        ("Weight", "2 lbs. each", "weight", 0.907),
        ("Range'", "100", "max_range", 30.48),
        ("Range", "30/60/100 ft.", "max_range", 30.48),
        ("Range", "20 ft./100 ft.", "max_range", 30.48),
        ("Range", "1/2 km", "max_range", 500),
        ("Long range", "100", "max_range", 100),
        ("Range", "2 m", "reach", 2),
        ("Range (ft)", "5/10", "reach", 3.048),
        ("Reach", "-", "reach", 1.5),
        ("Reach", "yes", "reach", 1.5),
        ("Cost", "$1.5k", "price", 1500),
        ("Cost", "2 million credits", "price", 2_000_000),
        ("Cost (thousands)", "3", "price", 3000),
        ("Cost (gp each)", "15 gold pieces", "price", 15),
        ("Cost ($)", "25¢", "price", 0.25),
        ("Cost", "12 zloty", "price", 12),
        ("Hands", "1", "two_handed", False),
        ("Hands", "2", "two_handed", True),
        ("2H?", "1", "two_handed", True),
        ("Reload", "2 rounds", "load_turns", 2),
    ],
)
def test_a_cell_is_read_in_its_own_unit_or_its_headings(heading, cell, field, value):
    (weapon,) = read(f"Name\tDamage\t{heading}\nBow\t1d6\t{cell}")
    assert getattr(weapon, field) == value


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Name,Damage,Range (hexes)\nBow,1d6,9", "“hexes” is not a unit of Max range"),
        ("Name,Damage,Range\nBow,1d6,60/20", "“60/20” is not a number"),
        ("Name,Damage,Range\nBow,1d6,20 m/60 ft", "is not a number"),
        ("Name,Damage,Cost\nA,1d6,2 gp\nB,1d6,5 sp\nC,1d6,3 gp", "What is 1 sp"),
        ("Name,Damage,Cost\nA,1d6,2 gp/day", "is not a number"),
        ("Name,Damage,Cost\nA,1d6,d6", "is not a number"),
        ("Name,Damage,Cost\nA,1d6,5gp-10gp", "is not a number"),
        ("Name,Damage,Weight\nA,1d6,$5", "is not a number"),
        ("Name,Damage,Weight (per 100)\nA,1d6,5 lb", "its heading says “per 100”"),
        ("Name,Damage die\nA,6", "“6” has no die"),
        ("Name,How many dice,Damage\nA,2,6", "“6” has no die"),
        ("Name,Damage\nBow,1-6", "“1-6” is not dice: it has no die"),
        ("Name,Damage\nBow,1d6 twice", "“twice” cannot be read"),
        ("Name,Hurt\nBow,1d6", "These columns are not known: “Hurt”."),
        ("Name,Damage\nSwords,\nSabre,1d6", "If the row is only a subheading"),
    ],
)
def test_what_cannot_be_known_is_not_guessed(text, fault):
    (found,) = faults(text)
    assert fault in found


def test_a_title_that_names_the_list_is_not_its_heading():
    assert [one.name for one in read("Skills\nName\nRider", Skill)] == ["Rider"]


def test_a_total_and_a_footnote_are_left_out_and_shown_so():
    result = planned("Name,Weight,Notes\nRope,2\nTotal,1,A brand of oil\nTotal,3 kg\n\n* Dry weights", Gear)
    assert [row.fate for row in result.rows] == ["added", "added", "skipped", "skipped"]


def test_subheadings_of_a_wide_table_are_left_out_but_not_a_row_that_was_cut_short():
    text = (
        "Name,Damage,HP,Weight\nSwords,,,\nSabre,1d6,9,1\n\nBows\nName,Damage,HP,Weight\nBow,1d6,5,1\nSling"
    )
    assert [row.fate for row in planned(text).rows] == ["skipped", "added", "skipped", "added", "bad"]


def test_an_exported_entry_called_total_is_no_total():
    assert [one.name for one in read("Name,Weight,Secret\nTotal,2,no", Gear)] == ["Total"]


def test_a_table_from_a_wiki_is_read():
    assert read("| Name | Weight |\n|:---|---:|\n| Rope | 2 |", Gear) == [
        Gear(id="new0", name="Rope", weight=2)
    ]


def test_damage_may_carry_its_type():
    assert [(one.damage, one.damage_type) for one in read("Name,Damage\nA,d6 + 1 (fire)\nB,d4")] == [
        ("1d6+1", "fire"),
        ("1d4", ""),
    ]


def test_spells_are_read_as_a_grimoire_has_them():
    text = """Spell,School,Diff.,Duration,Range,Save,Effect
        Ward,Fire,Medium,10 minutes,self,none,Keeps the flames away
        Glare,Fire,H,instant,5 m,Will,
        Smoulder,Fire,easy,1 hour,touch,HT,"""
    fields = ("difficulty", "duration", "duration_unit", "range", "resistance", "description")
    assert [[getattr(spell, one) for one in fields] for spell in read(text, Spell, SCHOOLED)] == [
        ["average", 10, "minutes", 0, None, "Keeps the flames away"],
        ["hard", 0, "turns", 5, "WIL", ""],
        ["easy", 1, "hours", 0, "HT", ""],
    ]
    (ward,) = read("Name,College,Duration (hours)\nWard,Fire,2", Spell, SCHOOLED)
    assert (ward.duration, ward.duration_unit) == (2, "hours")


def test_a_task_may_have_a_row_for_each_skill():
    text = "Task,Stat,Skill,Difficulty,Min level\nClimb,AG,Burglar,easy,2\n,,Scout,hard,\nGuess,IQ,,hard,"
    assert [(task.nature, task.approaches) for task in read(text, Task, SCHOOLED)] == [
        (
            "physical",
            (
                Approach(skill="burglar", difficulty="easy", minimum=2),
                Approach(skill="scout", difficulty="hard"),
            ),
        ),
        ("mental", (Approach(difficulty="hard"),)),
    ]
    (fault,) = faults("Task,Skill,Difficulty\nClimb,Burglar,tricky", Task, SCHOOLED)
    assert "“tricky” is not one of: easy, average, hard." in fault


def test_numbered_columns_are_one_list():
    text = "Profession,Skill 1,Skill 2,Skill 3\nWrestler,Grapple,Punch,"
    assert read(text, d100.Career, bare_campaign(D100_SYSTEM))[0].skills == ("grapple", "punch")


def test_locations_and_points_are_read_as_they_are_said():
    mail, suit = read("Armor,Location\nMail,torso and arms\nSuit,all", Armour)
    assert (mail.covers, len(suit.covers)) == (("body", "arm"), 9)
    assert read("Advantage,Point cost\nTough,8 pts", Ability)[0].cost == 8

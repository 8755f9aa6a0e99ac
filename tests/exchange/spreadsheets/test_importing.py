import pytest

from cran_desktop.exchange.files.starters import bare_campaign, starter_campaign
from cran_desktop.rules.cran.entries import Ability, Approach, Skill, Spell, Style, Task
from cran_desktop.rules.cran.equipment import Armour, Weapon
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.d100 import entries as d100
from cran_desktop.rules.d100.system import D100_SYSTEM
from cran_desktop.rules.model.effects import Modifier
from tests.exchange.spreadsheets.tables import faults, planned, read

FALCHION = Weapon(id="new0", name="Falchion", damage="1d6+1", min_st=11, weight=1.8)
ARMOURY = bare_campaign(CRAN_SYSTEM).with_entries(
    [
        Weapon(id="sword", name="Sword", damage="1d6", hp=12, weight=1.5),
        Weapon(id="axe", name="Axe, great", damage="2d4"),
        Skill(id="burglar", name="Burglar"),
    ]
)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Damage,Min ST,Weight\nFalchion,1d6+1,11,1.8",
        "Name;Damage;Min ST;Weight\r\nFalchion;D6 + 1;11;1,8\r\n",
        "WEIGHT\tmin_st\tDMG\tWeapon\n1,8 kg\t11.0\t1D6+1\t Falchion\xa0",
        'Weapons of the north, autumn\n\n,,,\nName,Damage,Min. ST,Weight (kg)\n\nFalchion, d6+1, +11, "1,8"\n,,,',
        "sep=|\nName|Damage|Strength|Weight (g)\nFalchion|1d6+1|11|1800",
        "Name,Damage,Min ST,Weight,HP,Max damage,Colour\nFalchion,1d6+1,11,1800 g,-,n/a,grey",
        "\tName\tDamage\tMin ST\tWeight\n\tFalchion\t1d6+1\t11\t1.8\n\tName\tDamage\tMin ST\tWeight",
    ],
)
def test_a_table_reads_the_same_however_it_is_written(text):
    assert read(text) == [FALCHION]


def test_each_bad_cell_is_named_by_row_and_column():
    text = "Arms\nName,Damage,HP,Weight,Thrown\nClub,big,1.5,2 m,maybe\n\n,1d6,-4,,\nclub,1d6,,,"
    assert [fault.split(": ", 1) for fault in faults(text)] == [
        ["Row 3, column B (Damage)", "“big” is not dice. Write it like 2d6+1."],
        ["Row 3, column C (HP)", "“1.5” is not a whole number."],
        ["Row 3, column D (Weight)", "“m” is not a unit of Weight: it is in kg."],
        ["Row 3, column E (Thrown)", "“maybe” is neither yes nor no."],
        ["Row 5, column A (Name)", "Name is missing."],
        ["Row 5, column C (HP)", "HP must be from 0 to 1000, not -4."],
        ["Row 6, column A (Name)", "“club” is also in row 3."],
    ]


@pytest.mark.parametrize(
    ("cells", "weight"),
    [
        (["1,250", "0,5"], 1.25),
        (["1,250", "0.5"], 1250),
        (["1.250,5"], 1250.5),
        (["1 250"], 1250),
        (["2 lb"], 0.907),
    ],
)
def test_the_rest_of_the_table_says_what_a_comma_means(cells, weight):
    rows = "".join(f"\nW{number}\t1d6\t{cell}" for number, cell in enumerate(cells))
    assert read("Name\tDamage\tWeight" + rows)[0].weight == weight


def test_a_number_that_could_be_read_two_ways_is_not_guessed():
    (fault,) = faults("Name\tDamage\tWeight\nRam\t1d6\t1,250")
    assert "could be 1.25 or 1250" in fault


def test_a_decimal_comma_that_splits_a_cell_is_caught():
    (fault,) = faults("Name,Damage,Weight\nFalchion,1d6,1,8")
    assert fault.startswith("Row 2, column D: “8” has no heading.")


def test_a_single_column_is_not_split_at_its_commas():
    assert [one.name for one in read("Name\nRope, use of\nKnots, fancy", Skill)] == [
        "Rope, use of",
        "Knots, fancy",
    ]


def test_quotation_marks_in_pasted_cells_stay():
    assert read('Name\tDamage\n"Lucky" dagger\t1d4')[0].name == '"Lucky" dagger'


def test_an_entry_is_updated_by_name_and_keeps_what_has_no_column():
    result = planned('name,weight\n SWORD ,2\n"axe, great",', Weapon, ARMOURY)
    assert [(row.fate, row.changed) for row in result.rows] == [("updated", ("weight",)), ("unchanged", ())]
    assert result.entries("updated") == [Weapon(id="sword", name="Sword", damage="1d6", hp=12, weight=2)]


def test_a_new_entry_needs_its_required_columns():
    assert faults("Name,Weight\nMace,2\nClub,1") == ["No column is the Damage, which a new weapon needs."]


def test_a_heading_given_twice_is_asked_about():
    assert faults("Name,Damage,HP,hp\nMace,1d6,1,2") == [
        "Columns C “HP” and D “hp” could each be the HP. Which is?"
    ]


def test_other_entries_are_named_not_numbered():
    text = 'Name\tWeapons covered\tShield\nA\tsword; Axe, great\tx\nB\tSword, "Axe, great"\tNo'
    assert [(one.weapons, one.shield) for one in read(text, Style, ARMOURY)] == [
        (("sword", "axe"), True),
        (("sword", "axe"), False),
    ]
    assert faults("Name,Weapons\nA,Swordd", Style, ARMOURY) == [
        "Row 2, column B (Weapons covered): This campaign has no weapon “Swordd”. Is it “Sword”?"
    ]


def test_effects_are_phrases():
    (ability,) = read("Name\tEffects\nScales\tdr + 2 vs fire, -1 AG; Immune to cold", Ability)
    assert ability.effects == (
        Modifier(stat="DR", amount=2, damage_type="fire"),
        Modifier(stat="AG", amount=-1),
        Modifier(stat="immunity", damage_type="cold"),
    )


def test_the_skills_of_a_task_are_phrases():
    (task,) = read("Task\tSkills\nClimb\tburglar (Easy, min 2), anyone: hard; Burglar", Task, ARMOURY)
    assert task.approaches == (
        Approach(skill="burglar", difficulty="easy", minimum=2),
        Approach(difficulty="hard"),
        Approach(skill="burglar"),
    )


def test_choices_go_by_key_or_name():
    assert read("Name;Covers\nBoots;Feet, legs", Armour)[0].covers == ("foot", "leg")
    campaign = starter_campaign(CRAN_SYSTEM)
    college = campaign.name_of(campaign.offered(Spell)[0].college)
    spells = read(f"Name,College,Resisted by\nA,{college},wil\nB,{college},Willpower", Spell, campaign)
    assert [spell.resistance for spell in spells] == ["WIL", "WIL"]


def test_d100_lists_know_the_tenth_characteristic_and_specialities():
    campaign = bare_campaign(D100_SYSTEM).with_house_rule("tenth", "Luck")
    assert read("Skill,Aptitude\nCards,luck", d100.Skill, campaign)[0].aptitude == "Tenth"
    (culture,) = read("Name,Skills\nCoast,Language (French) +20; punch 10", d100.Culture, campaign)
    assert culture.grants == (
        d100.Grant(skill="language", speciality="French", points=20),
        d100.Grant(skill="punch", points=10),
    )


@pytest.mark.parametrize("headings", ["Name,Armour", "Armour,Protection", "Armour,Armour"])
def test_a_heading_that_is_also_the_name_of_the_list_is_told_apart(headings):
    (vest,) = read(f"{headings}\nVest,8", d100.Armour, bare_campaign(D100_SYSTEM))
    assert (vest.name, vest.armour) == ("Vest", 8)

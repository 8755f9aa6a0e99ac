import pytest

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.rules.combat.public import Audience, Disguise, disguise, public_line
from cran_desktop.rules.cran.equipment import Gear
from cran_desktop.rules.model.log import RenderedLine, StoredLogLine
from cran_desktop.rules.systems import SYSTEMS

ANSA, GOBLIN = ("ansa", "Ansa"), ("g1", "Goblin 1")


def told(text, *about, terms=(), **mask):
    """What the players read of a line that format 1 stored."""
    campaign = starter_campaign(SYSTEMS["cran"]).with_entries(Gear(id=name, name=name) for name in terms)
    campaign = campaign.with_entries([Gear(id="eye", name="Eye of Vex", secret=True)])
    line = public_line(
        RenderedLine(text, "12 + AT 4 − DEF 3", about), Audience(campaign, {"ansa"}, Disguise(**mask))
    )
    assert line is None or line.detail == ""
    return line and line.text


@pytest.mark.parametrize(
    ("text", "public"),
    [
        (
            "Ansa hits Goblin 1 in the head for 12. Goblin 1 dies.",
            "Ansa hits Goblin 1 in the head. Goblin 1 dies.",
        ),
        ("Goblin 1 takes 7 fire damage.", "Goblin 1 takes fire damage."),
        ("Goblin 1 takes 0 damage.", "Goblin 1 takes no damage."),
        ("Goblin 1 is healed by 3. Goblin 1 wakes.", "Goblin 1 is healed. Goblin 1 wakes."),
        (
            "Ansa casts Rime on Goblin 1. It lasts 3 turns. It does 4 damage.",
            "Ansa casts Rime on Goblin 1. It does damage.",
        ),
        ("Goblin 1 takes aim: +2 on the next shot.", "Goblin 1 takes aim."),
        ("Goblin 1 runs up to 19 m.", "Goblin 1 runs."),
        ("Goblin 1 is under Hex (2 turns).", "Goblin 1 is under Hex."),
        ("Goblin 1 now has ST 14.", None),
        ("Goblin 1 readies the eye of vex in the left hand.", None),
    ],
)
def test_what_befalls_a_foe_is_told_without_numbers(text, public):
    assert told(text, ANSA, GOBLIN) == public


def test_the_party_are_told_their_own_damage():
    assert told("Goblin 1 hits Ansa for 5.", GOBLIN, ANSA) == "Goblin 1 hits Ansa for 5."


def test_digits_in_names_are_not_amounts():
    text = "Ansa hits Unit No. 7 for 5 with the colt 45 for 9."
    robot = ("r", "Unit No. 7 for 5")
    assert told(text, ANSA, robot, terms=["Colt 45"]) == "Ansa hits Unit No. 7 for 5 with the colt 45."


def test_a_line_about_someone_who_has_since_hidden_is_left_out():
    assert told("Goblin 1 misses Ansa.", GOBLIN, ANSA, hidden={"g1"}) is None


def test_renaming_one_foe_does_not_rename_another():
    three, thirty = ("a", "Goblin 3"), ("b", "Goblin 30")
    names = {"a": "Goblin 2", "b": "Goblin 3"}
    assert told("Goblin 30 misses Goblin 3.", thirty, three, names=names) == "Goblin 3 misses Goblin 2."


def names_after(**secret_by_name):
    log = [
        StoredLogLine(
            line=RenderedLine("", about=((name, name.replace("_", " ")),)), evening=1, secret=secret
        )
        for name, secret in secret_by_name.items()
    ]
    return sorted(disguise(None, log, ()).names.values())


def test_the_hidden_leave_no_gap_in_the_numbers_even_after_they_have_left():
    assert names_after(Orc_1=False, Orc_2=True, Orc_3=False, Orc_4=True, Orc_5=False) == [
        "Orc 1",
        "Orc 2",
        "Orc 3",
    ]


def test_one_who_seems_alone_has_no_number():
    assert names_after(Orc_1=False, Orc_2=True) == names_after(Orc_1=True, Orc_2=False) == ["Orc"]


def test_nobody_is_renamed_where_none_of_their_like_is_hidden():
    assert names_after(Unit_734=False, Orc_1=False, Orc_3=False, Ghoul_2=True) == []

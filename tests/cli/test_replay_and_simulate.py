import json
import os
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from cran_desktop import __version__
from cran_desktop.cli.main import main
from cran_desktop.runtime.paths import RESOURCES
from tests.rules.fighting import BOW, EXAMPLES, RIFLE, written

DUEL = EXAMPLES / "duel.json"
BLOW = {"actor": "Ansa", "target": "Bram"}


@pytest.fixture
def cran(capsys):
    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def saved(tmp_path):
    def save(data, encoding="utf-8"):
        path = tmp_path / "fight.json"
        path.write_text(data if isinstance(data, str) else json.dumps(data), encoding)
        return path

    return save


@pytest.mark.parametrize("path", sorted(EXAMPLES.rglob("*-*.json")), ids=lambda path: path.stem)
def test_every_example_gives_what_it_expects(cran, path):
    status, out, _ = cran("replay", path, "--json")
    assert (status, json.loads(out)) == (0, {"file": str(path), **json.loads(path.read_bytes())["expect"]})


def test_odds_are_exact_and_for_the_defence_declared(cran, saved):
    turns = [
        {**BLOW, "defence": "parry", "rolls": [3]},
        {"actor": "Bram", "manoeuvre": "Wait"},
        {**BLOW, "rolls": [1]},
    ]
    played = json.loads(cran("replay", saved(written("cran", turns=turns)), "--json", "--odds")[1])["turns"]
    assert [one.get("odds") for one in played] == [
        {"miss": "7/27", "defended": "13/54", "hit": "1/2"},
        None,
        {"hit": "1"},
    ]


def test_the_log_is_printed_word_for_word_as_version_1_printed_it(cran, monkeypatch):
    expected = Path(__file__).with_name("replay_of_version_1.txt").read_text("utf-8")
    monkeypatch.chdir(EXAMPLES)
    files = [line for line in expected.splitlines() if line.endswith(".json")]
    assert cran("replay", "--odds", *files)[1] == expected


def turns(system, *people, **turn):
    return written(system, *people, turns=[{**BLOW, **turn}])


@pytest.mark.parametrize(("data", "cause"), [
    ("", "empty"),
    ("{", "damaged"),
    ("[" * 5000, "nested too deeply"),
    ([], "not an encounter"),
    ({**written("cran"), "system": "chess"}, "must be cran or d100"),
    (written("cran", colour="red"), "colour: there is no such key"),
    (written("cran", combatants=[]), "no combatants"),
    (written("cran", rest_days=-1), "rest_days"),
    (written("cran", options={"armour": "wears"}), "no option “armour”"),
    (written("d100", options={"armour": "melts"}), "absorbs or wears, not “melts”"),
    (written("cran", {}, {"name": "Ansa"}), "combatant 2: Two combatants are called “Ansa”"),
    (written("cran", {"level": "4"}), "combatant 1: level: should be a valid integer"),
    (written("cran", {"attributes": {"STR": 9}}), "combatant 1: attributes, STR"),
    (written("cran", {"attributes": {"ST": 0}}), "ST must be from 1 to 100"),
    (written("cran", {"weapon": {"damage": "1d"}}), "“1d” is not dice"),
    (written("cran", {"weapon": {"damage": "1d6", "speed": 2}}), "needs a max_range"),
    (written("d100", {"characteristics": {"Endurance": 0}}), "Endurance must be at least 1"),
    (turns("cran", actor="Bram"), "turn 1: Ansa is to act, not Bram"),
    (turns("cran", target="Cai"), "turn 1: There is no combatant called “Cai”"),
    (turns("cran", target=None), "turn 1: Ansa needs someone else to attack"),
    (turns("cran", manoeuvre="Dance"), "turn 1: There is no manoeuvre “Dance”"),
    (turns("cran", location="tail"), "turn 1: “tail” is not a location"),
    (turns("cran", defence="block"), "turn 1: Bram cannot block: they have no shield"),
    (turns("cran", defence="duck"), "turn 1: “duck” is not a defence"),
    (turns("cran", defence="parry", rolls=[19]), "turn 1: attack roll: 3d6 cannot give 19"),
    (turns("cran", defence="parry", rolls=[10]), "turn 1: A roll is missing: 1d6 for damage"),
    (turns("cran", rolls=[1, 2]), "turn 1: It has 1 roll too many"),
    (turns("cran", rolls=[True]), "turn 1: rolls, no. 1"),
    (turns("cran", rolls=[3.5]), "turn 1: rolls, no. 1"),
    (turns("cran", rolls=["x"] * 200_000), "turn 1: It is too large"),
    (written("cran", {"weapon": [0] * 200_000}), "combatant 1: It is too large"),
    (written("cran", options=[0] * 200_000), "The file is too large"),
    (turns("cran", distance=20), "turn 1: A distance is for a shot"),
    (turns("cran", {"weapon": BOW}, {}), "turn 1: A shot needs a distance"),
    (turns("cran", {"weapon": BOW}, {}, distance=151), "turn 1: The bow reaches 150 m"),
    (turns("cran", {"weapon": BOW}, {}, distance=5, manoeuvre="Press"), "turn 1: Press is for melee"),
    (turns("d100", rolls=[101]), "turn 1: attack roll: 1d100 cannot give 101"),
    (turns("d100", {"weapon": RIFLE}, {}, distance=-1), "turn 1: Distance must be from 0"),
    (turns("d100", location="head"), "turn 1: d100 has no hit locations"),
    (turns("d100", defence="dodge", rolls=[99]), "turn 1: In d100 the target declares no defence"),
], ids=lambda value: value[:30] if isinstance(value, str) else "")  # fmt: skip
def test_a_broken_file_gets_one_message_with_its_name_and_the_cause(cran, saved, data, cause):
    status, out, err = cran("replay", saved(data), "--json")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith("cran: fight.json: ")
    assert cause in err


def test_a_whole_number_may_be_written_with_a_point(cran, saved):
    plain, pointed = (
        turns("cran", {"attributes": {"ST": kind(12)}}, {}, rolls=[kind(3)]) for kind in (int, float)
    )
    status, out, _ = cran("replay", saved(pointed), "--json")
    assert (status, out) == (0, cran("replay", saved(plain), "--json")[1])


def test_one_bad_file_does_not_stop_the_others(cran, tmp_path):
    status, out, err = cran("replay", DUEL, tmp_path / "lost.json", DUEL, "--json")
    assert (status, out.count("\n")) == (1, 2)
    assert "lost.json" in err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_like_any_other(cran, saved, encoding):
    assert cran("replay", saved(written("cran"), encoding))[0] == 0


@pytest.mark.parametrize("words", [[], ["dance"], ["replay"], ["simulate", DUEL, "--fights", "0"]])
def test_wrong_usage_has_status_2(cran, words):
    status, _, err = cran(*words)
    assert (status, "usage: cran" in err) == (2, True)


def test_help_and_version(cran):
    assert cran("--version")[:2] == (0, f"cran {__version__}\n")
    assert "simulate" in cran("--help")[1]


def test_simulate_counts_every_fight_and_ignores_the_turns(cran, saved):
    path = saved(written("cran", turns=["nonsense"]))
    result = json.loads(cran("simulate", path, "--fights", 333, "--json")[1])
    assert sum(result["wins"].values()) + result["draws"] == result["fights"] == 333
    assert f"A wins: {result['wins']['A'] / 333:.0%}" in cran("simulate", path, "--fights", 333)[1]


def test_simulate_plays_a_files_positions_and_says_why_a_fight_is_drawn(cran, saved):
    corners = [[-2, -2], [2, -2], [2, 2], [-2, 2], [-2, -2]]
    room = {"walls": [{"from": one, "to": other} for one, other in pairwise(corners)]}
    path = saved(written("cran", {"at": [0, 0]}, {"at": [9, 0]}, ground=room))
    result = json.loads(cran("simulate", path, "--fights", 50, "--json")[1])
    assert (result["draws"], result["stalemates"]) == (50, {"cut off": 50})
    assert "walls or closed doors keep the sides apart" in cran("simulate", path, "--fights", 50)[1]


def test_simulate_needs_two_sides(cran, saved):
    assert cran("simulate", saved(written("cran", {})))[::2] == (
        1,
        "cran: fight.json: A simulation needs two sides that can still fight.\n",
    )


def process(*words, **streams):
    command = [sys.executable, "-X", "importtime", "-m", "cran_desktop.cli", *words]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    return subprocess.run(
        command, cwd=EXAMPLES.parents[1], env=environment, stderr=subprocess.PIPE, **streams
    )


def test_output_is_utf_8_whatever_the_console_and_qt_stays_unloaded():
    done = process("replay", EXAMPLES / "cran-skirmish.json", stdout=subprocess.PIPE)
    assert "Żaneta" in done.stdout.decode()
    assert b"pydantic" in done.stderr
    assert b"PySide6" not in done.stderr


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = process("replay", DUEL, stdout=writer)
    os.close(writer)
    assert [line for line in done.stderr.splitlines() if not line.startswith(b"import time")] == []


def test_the_manuals_encounter_can_be_played(cran, saved):
    page = (RESOURCES / "manual" / "commands.md").read_text("utf-8")
    example = re.search(r"^    \{$.*?^    \}$", page, re.MULTILINE | re.DOTALL)[0]
    assert "Ansa hits Bram for 7." in cran("replay", saved(example))[1]

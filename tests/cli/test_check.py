import json
from pathlib import Path

from cran_desktop.cli.main import main
from cran_desktop.exchange.files.pack import write_players_pack
from cran_desktop.exchange.files.starters import STARTERS, starter_campaign
from cran_desktop.rules.systems import SYSTEMS
from tests.map_files import picture, universal_vtt, written

ODO = STARTERS / "cran" / "characters" / "brother-odo.cranchar"
SKIRMISH = Path(__file__).parents[1] / "examples" / "cran-skirmish.json"


def changed(source, path, change):
    data = json.loads(source.read_bytes())
    change(data)
    path.write_text(json.dumps(data))
    return str(path)


def test_each_kind_of_sound_file_is_described(tmp_path, capsys):
    write_players_pack(pack := tmp_path / "port.cranpack", starter_campaign(SYSTEMS["d100"]), 1)
    assert main(["check", str(ODO), str(pack), str(SKIRMISH)]) == 0
    character, pack_line, encounter = capsys.readouterr().out.splitlines()
    assert character.endswith(
        "sound. Brother Odo, a CRAN Fantasy character of “The Ashen Marches”, is legal."
    )
    assert pack_line.startswith("port.cranpack: sound. The players' pack “Port Meridian” for d100: ")
    assert encounter.startswith("cran-skirmish.json: sound. A CRAN Fantasy encounter: ")


def test_the_manuals_example_is_a_legal_character(tmp_path, capsys):
    page = (STARTERS.parent / "manual" / "formats.md").read_text("utf-8")
    (path := tmp_path / "ansa").write_text(
        "".join(one for one in page.splitlines() if one.startswith("    "))
    )
    assert main(["check", str(path)]) == 0
    assert "Ansa, a CRAN Fantasy character of “The Marches”, is legal." in capsys.readouterr().out


def test_an_overspent_character_is_a_sound_file_but_not_legal(tmp_path, capsys):
    path = changed(ODO, tmp_path / "odo.cranchar", lambda data: data["character"]["skills"].update(priest=10))
    assert main(["check", path, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["sound"], report["legal"]) == (True, False)
    assert "exp too many are spent" in report["problems"][0]


def test_a_faulty_file_fails_and_the_others_are_still_checked(tmp_path, capsys):
    wrong_turn = changed(
        SKIRMISH, tmp_path / "wrong.json", lambda data: data["turns"][0].update(actor="Nobody")
    )
    assert main(["check", "--json", str(tmp_path / "missing"), wrong_turn, str(ODO)]) == 1
    printed = capsys.readouterr()
    assert [json.loads(line)["sound"] for line in printed.out.splitlines()] == [False, False, True]
    assert "cran: wrong.json: turn 1" in printed.err


def test_map_files_are_described_by_what_they_hold(tmp_path, capsys):
    cave = str(written(tmp_path, "Cave.json", universal_vtt(picture("WEBP"))))
    field = str(written(tmp_path, "Field", picture("JPEG")))
    cut = str(written(tmp_path, "Cut.png", picture()[:-20]))
    assert main(["check", cave, cut]) == 1
    printed = capsys.readouterr()
    assert printed.out == (
        "Cave.json: sound. A map of 280 × 210 pixels and 12 × 9 m. The grid is from the file: 8 × 6 squares. "
        "It has 2 pieces of wall and 1 door.\n"
    )
    assert "Cut.png: The picture is damaged" in printed.err

    assert main(["check", "--json", cave, field]) == 0
    reports = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [
        [one[key] for key in ("kind", "pixels", "squares", "grid", "walls", "doors")] for one in reports
    ] == [
        ["map", [280, 210], [8, 6], "file", 2, 1],
        ["map", [280, 210], None, "not found", 0, 0],
    ]

import gc
import json

import pytest

from cran_desktop.exchange.files import contents, documents, pack
from cran_desktop.exchange.files.character_file import write_character
from cran_desktop.exchange.files.contents import VERSION
from cran_desktop.exchange.files.starters import STARTERS
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.files.reading import read_file
from tests.pictures import jpeg, png

ODO = STARTERS / "cran" / "characters" / "brother-odo.cranchar"


def with_portrait(image):
    return lambda data: data.update(
        portraits=[{"id": "face", "image": image}], character=data["character"] | {"portrait": "face"}
    )


def entry(data, entry_id):
    return next(one for one in data["entries"] if one["id"] == entry_id)


def refusal_of(path, content):
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    with pytest.raises(Refusal) as refusal:
        read_file(path)
    assert str(refusal.value).startswith(f"{path.name}: ")
    return str(refusal.value)


@pytest.mark.parametrize("path", sorted(STARTERS.glob("*/characters/*")), ids=lambda path: path.stem)
def test_a_ready_character_is_legal_by_its_file_alone_and_survives_being_written(path, tmp_path):
    file = read_file(path)
    assert [one for one in file.system.problems(file.campaign, file.sheet) if not one.warning] == []
    write_character(tmp_path / "again", file.campaign, file.sheet)
    again = read_file(tmp_path / "again")
    assert (again.sheet, again.campaign.entries) == (file.sheet, file.campaign.entries)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (ODO.read_bytes()[:900], "cut short"),
        (b"SQLite format 3\0\x10\x80\xff", "not one of this app's files"),
        (b'{"name": "Odo", "level": 3}', "not a character, campaign or encounter file"),
        (b"[]", "not a character, campaign or encounter file"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[" + b"0," * 8_000_000 + b"0]", "too large: the limit is 8,000,000 values"),
        (b"{" + b'"":0,' * 4_000_000 + b'"":0}', "too large: the limit is 4,000,000 keys"),
        (b"[" + b"[[[]]]," * 700_000 + b"0]", "too large: the limit is 1,500,000 lists and objects"),
    ],
    ids=range(9),
)
def test_what_is_no_file_of_ours_is_refused_with_the_cause(tmp_path, content, cause):
    assert cause in refusal_of(tmp_path / "odo.cranchar", content)


def test_an_oversized_file_is_refused(tmp_path):
    with (path := tmp_path / "huge.cranpack").open("wb") as file:
        file.truncate(documents.MAX_FILE_BYTES + 1)
    with pytest.raises(Refusal, match="too large: the limit is 64 MiB"):
        read_file(path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.update(version=VERSION + 1, novelty=1), "newer CRAN Desktop"),
        (lambda data: data.update(version="1"), "version should be a whole number"),
        (lambda data: data.update(system="chess"), "must be cran or d100"),
        (lambda data: data.update(system="d100"), "its campaign is not"),
        (lambda data: data.pop("character"), "character: it is missing"),
        (lambda data: entry(data, "mace").update(damage="lots"), "The entry “Mace”"),
        (lambda data: data["entries"].append(entry(data, "mace")), "Two entries have the id “mace”"),
        (
            lambda data: data["entries"].remove(entry(data, "priest")),
            "“Brother Odo” needs the entry “priest”",
        ),
        (lambda data: data["character"].update(skills={"mace": 2}), "“Mace” under Skills"),
        (lambda data: data["character"]["items"].append({"id": "mace", "entry": "mace"}), "Two items"),
        (lambda data: data["character"]["items"].append({"id": "void"}), "neither an entry nor"),
        (lambda data: data["character"]["attributes"].update(ST=0), "ST must be from 1 to 100"),
        (lambda data: data["character"]["skills"].update({"": 2}), "Skills: one of them is blank"),
        (lambda data: entry(data, "pilgrims-defence")["weapons"].append(""), "one of them is blank"),
        (lambda data: data["character"].update(role="copy"), "outside its fight"),
        (lambda data: data["character"].update(items=[1] * 200_000), "too large"),
        (lambda data: data["campaign"].update(house={"luck": 3}), "no rule or option called “luck”"),
        (lambda data: data["campaign"].update(house={"move": "1/0"}), "cannot be “1/0”"),
        (lambda data: data.update(entries=[{}] * (contents.MAX_RECORDS + 1)), "too many entries"),
        (lambda data: data.update(clock={"gm": -1}), "clock"),
        (
            lambda data: data.update(ancestors=[{"clock": {}, "character": {"id": "x", "name": "X"}}]),
            "ancestor",
        ),
        (lambda data: data["character"].update(portrait="face"), "a portrait that the file lacks"),
        (with_portrait("no picture"), "portrait is damaged"),
        (with_portrait(png()[:60]), "portrait is damaged"),
        (with_portrait(jpeg()[:4000]), "portrait is damaged"),
        (with_portrait(png(100)), "portrait is damaged"),
        (with_portrait(png(60_000)), "60000 × 60000 pixels"),
        (with_portrait("A" * 2 * contents.MAX_PORTRAIT_BYTES), "portrait is too large"),
    ],
)
def test_a_faulty_character_file_is_refused_with_the_cause(tmp_path, spoil, cause):
    data = json.loads(ODO.read_bytes())
    spoil(data)
    assert cause in refusal_of(tmp_path / "odo.cranchar", data)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (
            {"entries": [{"kind": "weapon", "id": "x", "name": "Flail"}]},
            "The entry “Flail”, damage: it is missing",
        ),
        ({"fights": [{"id": "f", "name": "Ford", "combatants": [{"id": "x", "side": "A"}]}]}, "“Ford” needs"),
        ({"log": [{"line": {"text": "Hi"}, "evening": 10**30}]}, "impossible evening"),
        ({"log": [{"line": {"text": "Hi"}, "evening": 1}, 7]}, "The log, no. 2"),
        ({"log": [{"line": {"about": [0] * 200_000}}]}, "A line of the log is too large"),
        ({"entries": [{"kind": "skill", "id": "x", "name": "N" * 9999}]}, "N…N"),
        ({"holds": "players' pack", "log": [7]}, "holds no characters, fights or log"),
    ],
)
def test_a_faulty_campaign_file_is_refused_with_the_cause(tmp_path, more, cause):
    campaign = {"id": "c", "name": "C", "system": "cran"}
    data = {
        "format": pack.FORMAT,
        "version": 1,
        "system": "cran",
        "holds": "whole campaign",
        "campaign": campaign,
    }
    assert cause in refusal_of(tmp_path / "c.cranpack", data | more)


def test_whole_numbers_may_be_written_with_a_point(tmp_path):
    (path := tmp_path / "odo.cranchar").write_text(json.dumps(json.loads(ODO.read_bytes(), parse_int=float)))
    assert read_file(path).sheet == read_file(ODO).sheet


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_reads_the_same(tmp_path, encoding):
    (path := tmp_path / "odo.txt").write_text(
        ODO.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n"
    )
    assert read_file(path).sheet == read_file(ODO).sheet


def test_lists_inside_lists_count_as_values_of_their_record(tmp_path):
    data = json.loads(ODO.read_bytes())
    data["character"]["items"] = [[[[]]]] * 30_000
    assert "the limit is 100,000 values" in refusal_of(tmp_path / "odo.cranchar", json.dumps(data).encode())


@pytest.mark.parametrize("content", [b"[]", b"["])
def test_the_garbage_collector_runs_again_after_parsing(tmp_path, content, request):
    if not gc.isenabled():  # As it is in the app, and in these tests.
        request.addfinalizer(gc.disable)
        gc.enable()
    refusal_of(tmp_path / "odo.cranchar", content)
    assert gc.isenabled()

import zipfile
from dataclasses import replace
from datetime import date

import openpyxl
import pytest

from cran_desktop.exchange.files.spreadsheet import export_lists
from cran_desktop.exchange.files.starters import bare_campaign, starter_campaign
from cran_desktop.exchange.spreadsheets.grids import MAX_ROWS
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.equipment import Armour, Gear
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.model.sheet_walk import with_ids
from cran_desktop.rules.systems import SYSTEMS
from tests.exchange.spreadsheets.tables import faults, ods_row, planned, read, write_ods


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        for address, value in cells.items():
            sheet[address] = value
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_makes_no_difference(tmp_path, encoding):
    path = tmp_path / "arms.csv"
    path.write_bytes("Name;Damage;Notes\r\nÉpée;1d6;Légère et très fine\r\n".encode(encoding))
    assert [(one.name, one.description) for one in read(path)] == [("Épée", "Légère et très fine")]


def test_the_worksheet_that_fits_is_read_and_its_cells_keep_their_addresses(tmp_path):
    cells = {"B1": "Our arms", "B3": "Name", "C3": "Damage", "D3": "HP", "B4": "Club", "C4": "d6", "D4": "x"}
    path = workbook(tmp_path / "book.xlsx", Cover={"A1": "Read me"}, Arms=cells)
    assert faults(path) == ["Row 4, column D (HP): “x” is not a number."]


NO_RESULT = "Its formula gives an error, or was saved without its result."


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("#DIV/0!", NO_RESULT),
        ("=1+1", NO_RESULT),
        (
            date(2020, 8, 1),
            "The spreadsheet has made a date of it, 2020-08-01. Format it as text and type it again.",
        ),
    ],
)
def test_a_cell_that_the_spreadsheet_spoilt_is_bad_not_empty(tmp_path, cell, reason):
    cells = {"A1": "Name", "B1": "Damage", "C1": "HP", "A2": "Club", "B2": "d6", "C2": cell}
    assert faults(workbook(tmp_path / "book.xlsx", Arms=cells)) == [f"Row 2, column C (HP): {reason}"]


def test_a_failed_formula_in_an_ods_file_is_bad_too(tmp_path):
    failed = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
    club = ods_row("Club", "d6", 0).replace('office:value-type="float" office:value="0"', failed)
    path = write_ods(tmp_path / "arms.ods", ods_row("Name", "Damage", "HP") + club)
    assert faults(path) == [f"Row 2, column C (HP): {NO_RESULT}"]


def test_an_ods_file_is_read_despite_its_padding(tmp_path):
    rows = ods_row("Name", "Damage", "Weight") + ods_row("Club", "d6", 1.125) + ods_row(repeated=1_048_000)
    (club,) = read(write_ods(tmp_path / "arms.ods", rows))
    assert (club.name, club.damage, club.weight) == ("Club", "1d6", 1.125)


def test_a_cell_in_a_far_corner_is_refused_before_the_sheet_is_laid_out(tmp_path):
    with pytest.raises(Refusal, match="below row 50,000"):
        planned(workbook(tmp_path / "far.xlsx", Arms={"A1": "Name", "XFD1048576": "stray"}))
    with pytest.raises(Refusal, match="more than 3,000,000 cells"):
        planned(workbook(tmp_path / "wide.xlsx", Arms={"A1": "Name", "GA40000": "stray"}))
    with pytest.raises(Refusal, match="below row 50,000"):
        planned(write_ods(tmp_path / "far.ods", ods_row("Name", repeated=1_000_000_000)))


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(tmp_path):
    path = tmp_path / "huge.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101 * 2**20))
    with pytest.raises(Refusal, match="unpacks to more than 100 MiB"):
        planned(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old XLS file"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a spreadsheet"),
        (b'Name,Damage\nClub,1d6\n"Mace,1d6\nAxe,1d6', "Row 3 has a quotation mark"),
        (b"Name\n" + b"x\n" * MAX_ROWS, "below row 50,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        planned(tmp_path / "file")


def without(campaign, entry_type):
    kept = {key: entry for key, entry in campaign.entries.items() if type(entry) is not entry_type}
    return replace(campaign, entries=kept)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_list_imports_again_as_it_was_exported(tmp_path, system):
    campaign, path = starter_campaign(system), tmp_path / "all.xlsx"
    export_lists(path, system.entry_types, Names(system, campaign))
    for entry_type in system.entry_types:
        entries = [entry for entry in campaign.entries.values() if type(entry) is entry_type]
        assert planned(path, entry_type, campaign).entries("unchanged") == entries
        afresh = read(path, entry_type, without(campaign, entry_type))
        old_ids = {new.id: old.id for new, old in zip(afresh, entries, strict=True)}
        # Rows may name each other, and then do so by their new ids.
        afresh = [with_ids(new, lambda one, ids=old_ids: ids.get(one, one), str) for new in afresh]
        # A file gives its order by its rows, and not by a number.
        unordered = [replace(one, order=0) for one in entries]
        assert [replace(new, id=old_ids[new.id]) for new in afresh] == unordered


def test_awkward_names_stay_text(tmp_path):
    awkward = [
        "=Doom",
        "+1 Flail",
        "-2",
        "@home",
        "007",
        "TRUE",
        "#N/A",
        "<b>Tom & Jerry",
        "李明",
        "a_x0041_",
        "none",
    ]
    gear = [Gear(id=f"new{at}", name=name, description="One\ntwo\x07") for at, name in enumerate(awkward)]
    naked = Armour(id="new0", name="Charm", covers=(), retired=True)
    path = tmp_path / "gear.xlsx"
    export_lists(
        path,
        [Gear, Armour],
        Names(CRAN_SYSTEM, bare_campaign(CRAN_SYSTEM).with_entries([replace(naked, id="x"), *gear])),
    )
    assert {cell.data_type for cell in openpyxl.load_workbook(path)["Gear"]["A"]} == {"s"}
    assert read(path, Gear) == gear
    assert read(path, Armour) == [naked]


def test_two_entries_of_one_name_import_again_unchanged(tmp_path):
    twins = [Gear(id="one", name="Rope", weight=1), Gear(id="two", name="Rope", weight=2)]
    campaign = bare_campaign(CRAN_SYSTEM).with_entries(twins)
    export_lists(tmp_path / "gear.xlsx", [Gear], Names(CRAN_SYSTEM, campaign))
    assert planned(tmp_path / "gear.xlsx", Gear, campaign).entries("unchanged") == twins

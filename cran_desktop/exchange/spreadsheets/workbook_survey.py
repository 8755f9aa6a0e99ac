"""A first pass over a workbook's XML, for what the reader cannot be asked.

The reader lays a worksheet out in full, so one stray cell in a far corner would fill the memory. It also shows a
formula with no result as an empty cell, and a number without the unit that its format adds.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable
from xml.parsers import expat

from cran_desktop.exchange.spreadsheets.grids import check_size, column_index
from cran_desktop.exchange.spreadsheets.shown_units import unit_in_format, unit_in_text
from cran_desktop.rules.core.errors import Refusal

MAX_UNPACKED_BYTES = 100 * 2**20
MAX_CELLS = 3_000_000  # In all the worksheets, each from A1 to its last cell.
_ADDRESS = re.compile(r"([A-Z]{1,9})([0-9]+)")
_MANIFEST = "META-INF/manifest.xml"
_STYLES = "xl/styles.xml"

Address = tuple[str, int, int]  # A worksheet's title, a row and a column.
Attributes = dict[str, str]


class Survey:
    """Walks an XLSX or ODS file, and raises Refusal if it is locked or past the limits.

    `formulas` are the cells that should not be empty, and `units` what the formats of some numbers say.
    """

    def __init__(self, content: bytes) -> None:
        self.formulas: set[Address] = set()
        self.units: dict[Address, str] = {}
        self._cells = 0
        self._is_text = False
        self._number: float | None = None  # Of the ODS cell that is being read.
        self._repeats = [1, 1]  # For how many rows and columns that cell stands.
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _check_archive(archive)
            self._style_units = _style_units(archive)
            for title, name in _worksheet_files(archive).items():
                self._begin_worksheet(title)
                _parse(archive, name, self._element, None if title else self._text)

    def _begin_worksheet(self, title: str) -> None:
        self._title = title
        self._row = 0
        self._column = 0
        self._height = 0
        self._width = 0

    @property
    def _address(self) -> Address:
        return self._title, self._row - 1, self._column - 1

    def _element(self, name: str, attributes: Attributes) -> None:
        match name.rpartition(":")[2]:
            case "c":
                self._xlsx_cell(attributes)
            case "f" if not self._is_text:
                self.formulas.add(self._address)
            case "v" | "is" | "p":
                self._count_filled()
            case "row":
                self._row = int(attributes.get("r", self._row + 1))
                self._column = 0
            case "table-row":
                self._repeats[0] = int(attributes.get("table:number-rows-repeated", 1))
                self._row += self._repeats[0]
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._ods_cell(attributes)
            case "table":
                self._begin_worksheet(attributes.get("table:name", self._title))

    def _xlsx_cell(self, attributes: Attributes) -> None:
        self._column += 1
        if address := _ADDRESS.fullmatch(attributes.get("r", "")):
            self._row = int(address[2])
            self._column = column_index(address[1]) + 1
        self._is_text = attributes.get("t") == "str"
        if attributes.get("t") == "e":
            self.formulas.add(self._address)
        if unit := self._style_units.get(attributes.get("s", "")):
            self.units[self._address] = unit

    def _ods_cell(self, attributes: Attributes) -> None:
        self._repeats[1] = int(attributes.get("table:number-columns-repeated", 1))
        self._column += self._repeats[1]
        self._number = None
        if "office:value-type" in attributes:
            self._count_filled()
            if "office:value" in attributes:
                self._number = float(attributes["office:value"])
        if attributes.get("calcext:value-type") == "error":
            self.formulas.add(self._address)

    def _text(self, shown: str) -> None:
        if self._number is None or shown.isdecimal():
            return
        if unit := unit_in_text(shown, self._number):
            for row in range(max(0, self._row - self._repeats[0]), self._row):
                for column in range(max(0, self._column - self._repeats[1]), self._column):
                    self.units[self._title, row, column] = unit
            self._number = None

    def _count_filled(self) -> None:
        if self._row > self._height or self._column > self._width:
            self._cells -= self._height * self._width
            self._height = max(self._height, self._row)
            self._width = max(self._width, self._column)
            check_size(self._height, self._width)
            self._cells += self._height * self._width
            if self._cells > MAX_CELLS:
                raise Refusal(f"Its worksheets span more than {MAX_CELLS:,} cells, which is the limit.")


def _parse(
    archive: zipfile.ZipFile,
    name: str,
    element: Callable[[str, Attributes], None],
    text: Callable[[str], None] | None = None,
) -> None:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = element
    parser.CharacterDataHandler = text
    with archive.open(name) as member:
        parser.ParseFile(member)


def _elements(archive: zipfile.ZipFile, name: str) -> list[tuple[str, Attributes]]:
    """Each element of a small XML file, without its prefix. A file that is not there has none."""
    found: list[tuple[str, Attributes]] = []
    if name in archive.namelist():
        _parse(archive, name, lambda tag, attributes: found.append((tag.rpartition(":")[2], attributes)))
    return found


def _check_archive(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise Refusal(f"It unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MiB, which is the limit.")
    is_locked = any(member.flag_bits & 1 for member in members)
    if is_locked or (_MANIFEST in archive.namelist() and b"encryption-data" in archive.read(_MANIFEST)):
        raise Refusal("It has a password. Save a copy without one.")


def _style_units(archive: zipfile.ZipFile) -> dict[str, str]:
    """The unit of each XLSX cell style that has one, by the style's number."""
    codes: dict[str | None, str] = {}
    styles = []
    is_for_cells = False
    for tag, attributes in _elements(archive, _STYLES):
        if tag == "numFmt":
            codes.setdefault(
                attributes.get("numFmtId"), unit_in_format(attributes.get("formatCode", "")[:300])
            )
        elif tag in ("cellXfs", "cellStyleXfs"):
            is_for_cells = tag == "cellXfs"
        elif tag == "xf" and is_for_cells:
            styles.append(attributes.get("numFmtId"))
    return {str(number): codes[key] for number, key in enumerate(styles) if codes.get(key)}


def _worksheet_files(archive: zipfile.ZipFile) -> dict[str, str]:
    """The XML file of each worksheet, by its title. An ODS file has one for them all."""
    if "content.xml" in archive.namelist():
        return {"": "content.xml"}
    links = [attributes for _, attributes in _elements(archive, "xl/_rels/workbook.xml.rels")]
    files = {link["Id"]: posixpath.join("/xl", link["Target"])[1:] for link in links if "Target" in link}
    worksheets = {
        attributes["name"]: files[value]
        for _, attributes in _elements(archive, "xl/workbook.xml")
        for key, value in attributes.items()
        if "sheetId" in attributes and key.endswith(":id") and value
    }
    if not worksheets:  # The reader knows more formats than these two, and those have not been measured.
        raise KeyError("xl/workbook.xml")
    return worksheets

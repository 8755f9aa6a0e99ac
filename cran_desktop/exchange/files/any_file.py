"""Reading a file of any of the app's kinds, by what it holds and whatever it is called."""

from pathlib import Path

from cran_desktop.exchange.files import character_file, pack
from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.documents import about_file, read_json
from cran_desktop.exchange.files.encounter import Encounter, encounter_from
from cran_desktop.exchange.files.pack import Pack
from cran_desktop.rules.core.errors import Refusal

AnyFile = CharacterFile | Pack | Encounter


def read_any(path: Path) -> AnyFile:
    """The character, pack or encounter in a file. Raises Refusal, with the file's name."""
    with about_file(path):
        return any_from(read_json(path), path.parent)


def any_from(data: object, folder: Path = Path()) -> AnyFile:
    """The character, pack or encounter in some parsed JSON. Raises Refusal."""
    keys = data if isinstance(data, dict) else {}
    if keys.get("format") == character_file.FORMAT:
        return character_file.character_from(data)
    if keys.get("format") == pack.FORMAT:
        return pack.pack_from(data)
    if "format" not in keys and ("combatants" in keys or "turns" in keys):
        return encounter_from(data, folder)
    raise Refusal("This is not a character, campaign or encounter file of CRAN Desktop.")

"""Reading a file of any of the app's kinds, by what it holds and whatever it is called."""

from pathlib import Path

from cran_desktop.exchange.files import character_file, pack
from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.documents import MAX_FILE_BYTES, about_file, parsed, read_bytes
from cran_desktop.exchange.files.embedded_pictures import EmbeddedPictures
from cran_desktop.exchange.files.encounter import Encounter, encounter_from
from cran_desktop.exchange.files.pack import Pack
from cran_desktop.exchange.files.packed_maps import MAX_PICTURE_MEGABYTES, PICTURE_KEY
from cran_desktop.rules.core.errors import Refusal

AnyFile = CharacterFile | Pack | Encounter
_MAX_BYTES_WITH_PICTURES = MAX_FILE_BYTES + MAX_PICTURE_MEGABYTES * 10**6 * 4 // 3


def read_any(path: Path) -> AnyFile:
    """The character, pack or encounter in a file. Raises Refusal, with the file's name."""
    with about_file(path):
        if path.stat().st_size > _MAX_BYTES_WITH_PICTURES:
            raise Refusal(
                f"The file is too large: the limit is {MAX_FILE_BYTES // 2**20} MiB, "
                f"and {MAX_PICTURE_MEGABYTES} MB for the pictures of maps."
            )
        embedded = EmbeddedPictures(read_bytes(path, _MAX_BYTES_WITH_PICTURES), PICTURE_KEY, MAX_FILE_BYTES)
        return any_from(parsed(embedded.rest), path.parent, embedded)


def any_from(data: object, folder: Path = Path(), embedded: EmbeddedPictures | None = None) -> AnyFile:
    """The character, pack or encounter in some parsed JSON. Raises Refusal."""
    keys = data if isinstance(data, dict) else {}
    if keys.get("format") == character_file.FORMAT:
        return character_file.character_from(data)
    if keys.get("format") == pack.FORMAT:
        return pack.pack_from(data, embedded)
    if "format" not in keys and ("combatants" in keys or "turns" in keys):
        return encounter_from(data, folder)
    raise Refusal("This is not a character, campaign or encounter file of CRAN Desktop.")

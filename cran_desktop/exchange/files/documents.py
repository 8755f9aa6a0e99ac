"""Reading and writing the app's JSON files, with errors that name their cause."""

import gc
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from pydantic import ValidationError
from pydantic_core import from_json

from cran_desktop.exchange.adapters import adapter
from cran_desktop.exchange.files.json_size import check_text
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.records import Entry

T = TypeVar("T")
MAX_FILE_BYTES = 64 * 2**20
LONGEST_MESSAGE = 1000


def as_data(value: object) -> Any:
    """A record as plain lists and dicts, with every field written out."""
    return adapter(type(value)).dump_python(value, mode="json")


def validated(value_type: type[T], data: object, what: str = "") -> T:
    """The data as a value of that type. Raises Refusal for the first thing wrong, naming `what` it is in."""
    try:
        value: T = adapter(value_type).validate_python(data)
    except ValidationError as failure:
        error = failure.errors()[0]
        steps = [f"no. {step + 1}" if isinstance(step, int) else step for step in error["loc"]]
        steps = [step for step in steps if step != "[key]"]
        cause = error.get("ctx", {}).get("error")
        reason = (
            str(cause) if isinstance(cause, Refusal) else _reason(error["type"], error["msg"], error["input"])
        )
        place = ", ".join(filter(None, [what, *steps]))
        raise Refusal(f"{place}: {reason}" if place else reason) from None
    return value


def _reason(kind: str, message: str, value: object) -> str:
    if kind == "missing":
        return "it is missing."
    if kind in ("unexpected_keyword_argument", "extra_forbidden"):
        return "there is no such key."
    is_object = kind in ("dataclass_type", "model_type", "dict_type")
    expected = "should be an object in { }" if is_object else message.removeprefix("Input ")
    return f"{expected}, not {json.dumps(value, ensure_ascii=False, default=str)[:60]}."


def read_entry(system: RuleSystem[Any], data: object) -> Entry:
    """The entry in some parsed JSON, of the type that its `kind` names. Raises Refusal."""
    fields = data if isinstance(data, dict) else {}
    what = f"The entry “{fields.get('name') or fields.get('id') or 'with no name'}”"
    entry_type = system.entry_type(str(fields.get("kind")))
    if entry_type is None:
        raise Refusal(f"{what} is of a kind that {system.title} does not have: “{fields.get('kind')}”.")
    return validated(entry_type, data, what)


def _shortened(message: str) -> str:
    """A message may quote the file, at any length, and the cause may come after the quotation."""
    half = LONGEST_MESSAGE // 2
    return message if len(message) <= LONGEST_MESSAGE else f"{message[:half]}…{message[-half:]}"


@contextmanager
def about_file(path: Path) -> Iterator[None]:
    """Puts the file's name in front of any refusal, and makes one of the system's errors."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {_shortened(str(refusal))}") from None
    except OSError as error:
        raise Refusal(f"{path.name}: {error.strerror or error}.") from None


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's content. Raises Refusal past the limit, without reading further."""
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size  # 0 for a pipe.
        _check_length(size, limit)
        content = file.read((size or limit) + 1)
    _check_length(len(content), limit)
    return content


def _check_length(length: int, limit: int) -> None:
    if length > limit:
        raise Refusal(f"The file is too large: the limit is {limit // 2**20} MiB.")


def read_json(path: Path) -> Any:
    return parsed(read_bytes(path))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pauses the garbage collector, whose walks over what is being parsed would take three quarters of the time."""
    if was_on := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def parsed(content: bytes) -> Any:
    """The JSON in a file's content. Raises Refusal, naming the cause, if it is damaged or past a limit."""
    _check_length(len(content), MAX_FILE_BYTES)
    if not content.strip():
        raise Refusal("The file is empty.")
    check_text(content)
    try:
        with collector_paused():
            text = content.decode(json.detect_encoding(content))
            return from_json(text, allow_inf_nan=False, cache_strings="keys")
    except UnicodeDecodeError:
        raise Refusal("The file is not UTF-8 text: it is damaged, or not one of this app's files.") from None
    except ValueError as error:
        if str(error).startswith("EOF"):
            raise Refusal(f"The file is damaged: it ends too soon, as if cut short ({error}).") from None
        if "recursion limit" in str(error):
            raise Refusal("The file is nested too deeply: the limit is 200 levels.") from None
        raise Refusal(f"The file is damaged, or not one of this app's files: {error}.") from None


def write_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Writes a file, or its pieces, so that, whatever happens, it is either as it was or whole."""
    # Beside the file and not in a temporary folder, whose owner-only rights it would keep on Windows.
    draft = path.parent / f".cran-{uuid4().hex[:12]}.tmp"
    with about_file(path):
        try:
            with draft.open("xb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise

"""Limits on the size of a JSON file, and of each record in it."""

from pydantic_core import to_json

from cran_desktop.rules.core.errors import Refusal

MAX_VALUES = 4_000_000
MAX_LISTS_AND_OBJECTS = 1_200_000
MAX_VALUES_IN_RECORD = 100_000


def check_text(content: bytes) -> None:
    """Before parsing, after which it takes far more time and room."""
    if _values_in(content) > MAX_VALUES:
        raise Refusal(f"The file is too large: the limit is {MAX_VALUES:,} values.")
    if sum(map(content.count, b"[{")) > MAX_LISTS_AND_OBJECTS:
        raise Refusal(f"The file is too large: the limit is {MAX_LISTS_AND_OBJECTS:,} lists and objects.")


def check_size(data: object, what: str) -> None:
    """Validation lists every fault before it names one, so it must not be given millions."""
    is_long = isinstance(data, list | dict) and len(data) > MAX_VALUES_IN_RECORD
    if is_long or _values_in(to_json(data)) > MAX_VALUES_IN_RECORD:
        raise Refusal(f"{what} is too large: the limit is {MAX_VALUES_IN_RECORD:,} values.")


def _values_in(content: bytes) -> int:
    return sum(map(content.count, b",[{"))

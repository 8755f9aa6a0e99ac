"""Limits on the size of a JSON file, and of each record in it."""

from collections.abc import Sequence

from pydantic_core import to_json

from cran_desktop.rules.core.errors import Refusal

MAX_VALUES = 8_000_000
# These cost far more to parse than the numbers that most of a packed log is.
MAX_KEYS = 4_000_000
MAX_LISTS_AND_OBJECTS = 1_500_000
MAX_VALUES_IN_RECORD = 100_000


def check_text(content: bytes) -> None:
    """Refuses a file that has too much in it. This comes before parsing, which takes far more time and room."""
    if _values_in(content) > MAX_VALUES:
        raise Refusal(f"The file is too large: the limit is {MAX_VALUES:,} values.")
    if content.count(b":") > MAX_KEYS:
        raise Refusal(f"The file is too large: the limit is {MAX_KEYS:,} keys.")
    if sum(map(content.count, b"[{")) > MAX_LISTS_AND_OBJECTS:
        raise Refusal(f"The file is too large: the limit is {MAX_LISTS_AND_OBJECTS:,} lists and objects.")


def check_size(data: object, what: str) -> None:
    """Refuses one record that is too large. Validation lists every fault before it names one, which is slow."""
    is_long = isinstance(data, list | dict) and len(data) > MAX_VALUES_IN_RECORD
    if is_long or _values_in(to_json(data)) > MAX_VALUES_IN_RECORD:
        raise Refusal(f"{what} is too large: the limit is {MAX_VALUES_IN_RECORD:,} values.")


def check_sizes(listed: Sequence[object], what: str, at_a_time: int) -> None:
    """Checks the size of very many small things in batches. `at_a_time` sound ones are well within the limit."""
    for start in range(0, len(listed), at_a_time):
        check_size(listed[start : start + at_a_time], what)


def _values_in(content: bytes) -> int:
    return sum(map(content.count, b",[{"))

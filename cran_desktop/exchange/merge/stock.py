"""The rows of items that are all one thing, as a file writes them, and bringing them to a given total."""

from typing import Any

from cran_desktop.exchange.interface.inventory import thing_id
from cran_desktop.exchange.interface.sheet_parts import Parts, SheetPart
from cran_desktop.rules.model.redaction import alias

Rows = dict[SheetPart, Any]


def rows_by_thing(parts: Parts) -> dict[str, Rows]:
    """A sheet's items by the alias of what they are, which is how a line of history knows them."""
    found: dict[str, Rows] = {}
    for part, row in parts.items():
        if part.field == "items" and isinstance(row, dict):
            found.setdefault(alias(thing_id(row)), {})[part] = row
    return found


def total(rows: Rows) -> int:
    return sum(row["quantity"] for row in rows.values())


def with_deals(ours: Rows, before: Rows, after: Rows, wanted: int) -> Rows:
    """Our rows with the `wanted` total, each as near as it can be to what the other side did to it.

    Their rows went from `before` to `after`.
    """
    rows = before | after | ours
    here = {part: _quantity(ours, part) for part in rows}
    counts = {part: max(0, here[part] + _quantity(after, part) - _quantity(before, part)) for part in rows}
    missing = max(0, wanted) - sum(counts.values())
    # What is not to happen after all is first undone in the rows where it happened.
    for part in rows:
        towards_ours = here[part] - counts[part]
        if towards_ours * missing > 0:
            step = min(towards_ours, missing, key=abs)
            counts[part] += step
            missing -= step
    for part in sorted(rows, key=lambda part: -counts[part]):
        step = max(missing, -counts[part])
        counts[part] += step
        missing -= step

    def stays_when_empty(part: SheetPart) -> bool:
        """As the row of arrows that have run out does, unless either side removed it."""
        if part in before:
            return part in ours and part in after
        return part in ours or not _quantity(after, part)

    return {
        part: row | {"quantity": counts[part]}
        for part, row in rows.items()
        if counts[part] or stays_when_empty(part)
    }


def _quantity(rows: Rows, part: SheetPart) -> int:
    return int(rows[part]["quantity"]) if part in rows else 0

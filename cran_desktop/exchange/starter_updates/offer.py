"""How a campaign stands to today's starter, piece by piece."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from cran_desktop.exchange.starter_updates.pieces import Piece, piece_key
from cran_desktop.rules.model.records import Entry, pointers
from cran_desktop.rules.model.starter_receipt import StarterReceipt

# What the GM has "deleted" is offered but not ticked. What is "kept" is the GM's own work, and cannot be taken.
Standing = Literal["new", "changed", "deleted", "kept"]


@dataclass(frozen=True)
class Offered:
    """A piece of the starter that the campaign lacks, or has otherwise as `ours`.

    It `needs` all those pieces, however indirectly, that it points at and that the campaign lacks.
    """

    piece: Piece
    standing: Standing
    ours: Piece | None = None
    needs: tuple[str, ...] = ()


def offer(
    starter: Mapping[str, Piece], ours: Mapping[str, Piece], receipt: StarterReceipt
) -> dict[str, Offered]:
    """What the starter has for a campaign, by key. What would point at an entry of the wrong kind is left out."""
    found = {}
    for key, piece in starter.items():
        standing = _standing(piece, ours.get(key), receipt.given.get(key, ()))
        if not standing:
            continue
        needs = _missing(piece, starter, ours)
        if all(_fits(one, ours) for one in (piece, *(starter[need] for need in needs))):
            found[key] = Offered(piece, standing, ours.get(key), needs)
    return found


def _standing(piece: Piece, ours: Piece | None, given: tuple[str, ...]) -> Standing | None:
    if ours is None:
        return "deleted" if given else "new"
    if given[:1] == (piece.fingerprint,) or ours.fingerprint == piece.fingerprint:
        return None
    return "changed" if ours.fingerprint in given else "kept"


def _missing(piece: Piece, starter: Mapping[str, Piece], ours: Mapping[str, Piece]) -> tuple[str, ...]:
    reached = [piece.key]
    for key in reached:
        reached += [
            one for one in starter[key].needs if one in starter and not (one in ours or one in reached)
        ]
    return tuple(reached[1:])


def _fits(piece: Piece, ours: Mapping[str, Piece]) -> bool:
    """Whether each of the campaign's entries that it points at is of a kind that belongs there."""
    pointed = ((ours.get(piece_key(Entry, one.target)), one.spec) for one in pointers(piece.records))
    return all(entry.record.group in spec.refers for entry, spec in pointed if entry)

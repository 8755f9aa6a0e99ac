"""The pieces that a starter is offered in, their fingerprints, and a campaign's receipt for them."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from itertools import count
from typing import Any

from cran_desktop.exchange.adapters import adapter
from cran_desktop.exchange.files.documents import read_json, validated
from cran_desktop.exchange.files.starters import starter_folder, starter_records
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.records import Entry, Record, references
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.starter_receipt import StarterReceipt

_FIRST_RECEIPT = "first_receipt.json"


def piece_key(record_type: type[Record], record_id: str) -> str:
    return f"{record_type.shelf}/{record_id}"


@dataclass(frozen=True, eq=False)
class Piece:
    """An entry, a foe, a map, or a fight with its `copies` of foes."""

    record: Record
    copies: tuple[Sheet, ...] = ()

    @property
    def key(self) -> str:
        return piece_key(type(self.record), self.record.id)

    @property
    def records(self) -> tuple[Record, ...]:
        return (self.record, *self.copies)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of what it holds.

        Defaults are left out, so that a field which a later app adds changes nothing. So are the ids of copies,
        which differ in every campaign.
        """
        dumped = [adapter(type(one)).dump_json(one, exclude_defaults=True).decode() for one in self.records]
        text = json.dumps([json.loads(one, parse_int=float) for one in dumped], sort_keys=True)
        for number, copy in enumerate(self.copies):
            text = text.replace(json.dumps(copy.id), f"copy {number}")
        return sha256(text.encode()).hexdigest()[:12]

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """The keys of the entries and the map that it points at."""
        entries = list(references(self.records))
        if isinstance(self.record, GroundMap):
            entries += [one for zone in self.record.zones for one in (zone.situation, zone.causes, zone.ends)]
        keys = [piece_key(Entry, one) for one in entries if one]
        if isinstance(self.record, Fight) and self.record.ground.map:
            keys.append(piece_key(GroundMap, self.record.ground.map))
        return tuple(dict.fromkeys(keys))


def pieces_of(records: Collection[Record]) -> dict[str, Piece]:
    """The pieces among some records, by key. The party is the players' own, and is none."""
    copies = {one.id: one for one in records if isinstance(one, Sheet) and one.role == "copy"}
    pieces = []
    for record in records:
        if isinstance(record, Fight):
            pieces.append(
                Piece(record, tuple(copies[one.id] for one in record.combatants if one.id in copies))
            )
        elif isinstance(record, Entry | GroundMap) or (isinstance(record, Sheet) and record.role == "foe"):
            pieces.append(Piece(record))
    return {piece.key: piece for piece in pieces}


@cache
def starter_pieces(system: RuleSystem[Any]) -> Mapping[str, Piece]:
    """Today's starter, with its ready characters in its fights."""
    ids = (f"copy #{number}" for number in count())
    return pieces_of(starter_records(system, ids.__next__))


@cache
def starter_digest(system: RuleSystem[Any]) -> str:
    """A digest of the starter's files, which tells a new one without loading it."""
    paths = sorted(starter_folder(system).rglob("*.json"), key=lambda path: path.as_posix())
    return sha256(b"".join(b"".join(path.read_bytes().split()) for path in paths)).hexdigest()[:12]


def receipt_with(system: RuleSystem[Any], receipt: StarterReceipt, taken: Iterable[Piece]) -> StarterReceipt:
    """The receipt once today's starter is answered, and these of its pieces are taken."""
    given = dict(receipt.given)
    for piece in taken:
        original = starter_pieces(system)[piece.key]
        is_same = piece.records == original.records
        own = () if is_same or piece.fingerprint == original.fingerprint else (piece.fingerprint,)
        given[piece.key] = (original.fingerprint, *own)
    return receipt.but(given=given, answered=starter_digest(system))


@cache
def first_receipt(system: RuleSystem[Any]) -> StarterReceipt:
    """The receipt that a starter campaign of format 1 would have, had there been any then."""
    path = starter_folder(system) / _FIRST_RECEIPT
    return validated(StarterReceipt, read_json(path)) if path.exists() else StarterReceipt()

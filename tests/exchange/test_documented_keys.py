"""The manual's page on formats is a promise, so it must name every key that the files can hold."""

import re
from dataclasses import fields, is_dataclass
from typing import get_args

import pytest

from cran_desktop.rules.combat.fight import Position
from cran_desktop.rules.core.messages import Amount, Aside, Message, Named, Person
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.ground.state import Ground
from cran_desktop.rules.model.records import Entry, kind_of
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.runtime.paths import RESOURCES

PAGE = (RESOURCES / "manual" / "formats.md").read_text(encoding="utf-8")
WORDS = {word for code in re.findall(r"`([^`\n]+)`", PAGE) for word in code.split()}


def keys_within(annotation):
    if annotation is Message:  # Its arguments may be messages again.
        return {field.name for one in (Message, Person, Named, Amount, Aside) for field in fields(one)}
    if not (isinstance(annotation, type) and is_dataclass(annotation)):
        return {key for part in get_args(annotation) for key in keys_within(part)}
    return {key for field in fields(annotation) for key in (field.name, *keys_within(field.type))}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_key_of_a_sheet_or_entry_is_named(system):
    keys = {
        key for record_type in (system.sheet_type, *system.entry_types) for key in keys_within(record_type)
    }
    assert keys - WORDS == set()


@pytest.mark.parametrize(("key", "title"), [("cran", "CRAN"), ("d100", "d100")])
def test_each_kind_of_entry_is_listed_with_just_its_own_keys(key, title):
    rows = re.findall(rf"^\| {title} \| `(\w+)` \| (?:`(.+)`|none) \|$", PAGE, re.MULTILINE)
    common = {field.name for field in fields(Entry)}
    assert {kind: set(keys.split()) for kind, keys in rows} == {
        kind_of(one): {field.name for field in fields(one)} - common for one in SYSTEMS[key].entry_types
    }


def test_every_key_of_a_map_and_of_a_fights_ground_is_named():
    assert {key for kind in (GroundMap, Ground, Position) for key in keys_within(kind)} - WORDS == set()

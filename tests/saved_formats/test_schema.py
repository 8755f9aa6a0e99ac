"""The schema is held to the format's version, since an older app refuses a key that it does not know."""

from dataclasses import dataclass, field

import pytest

from cran_desktop.exchange.files import contents
from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.storage import schema
from tests.saved_formats.rewrite import RELEASED, SAVED, SCHEMA, digest_of, todays_schema, write_samples
from tests.saved_formats.snapshot import REQUIRED, describe


def saved_schema(version):
    return (SAVED / str(version) / SCHEMA).read_text(encoding="utf-8")


def defaults_in(text):
    """Each place that has a default, with it."""
    places = [(line.partition(": ")[0], line.partition(" = ")[2]) for line in text.splitlines()]
    return {(place, default) for place, default in places if default != REQUIRED}


def test_what_is_stored_is_what_the_snapshot_of_todays_version_says():
    assert set(todays_schema().splitlines()) == set(saved_schema(contents.VERSION).splitlines()), (
        "Run `python -m tests.saved_formats.rewrite --schema`. If this version is released, raise it first."
    )


def test_a_released_schema_never_changes():
    assert {version: digest_of(saved_schema(version)) for version in RELEASED} == RELEASED
    assert RELEASED.keys() >= set(range(1, contents.VERSION))


def test_the_library_has_a_revision_for_each_version():
    assert int(schema.REVISION) == contents.VERSION


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_default_or_house_rule_stays(version):
    """Fights, messages and files that people write leave defaults out."""
    assert defaults_in(saved_schema(version)) - defaults_in(todays_schema()) == set()


@pytest.mark.parametrize("kind", [Fight, StoredLogLine])
def test_what_is_stored_without_its_defaults_is_not_told_apart_by_one(kind):
    assert [line for line in describe(kind, "") if "<" in line.partition(": ")[0]] == []


def test_a_new_field_shows_in_the_snapshot_however_deep():
    @dataclass(frozen=True)
    class Part:
        size: int = 1

    @dataclass(frozen=True)
    class Whole:
        parts: dict[str, tuple[Part | None, ...]] = field(default_factory=dict)

    assert describe(Whole, "whole") == {
        "whole.parts: {str, [NoneType | object]} = {}",
        "whole.parts.size: int = 1",
    }


def test_the_samples_can_be_written_again(tmp_path):
    write_samples(tmp_path)
    saved = {path.name for path in (SAVED / str(contents.VERSION)).iterdir()}
    assert {path.name for path in tmp_path.iterdir()} == saved - {SCHEMA}
    assert read_any(tmp_path / "cran-whole.cranpack").lines[0].line.sentences

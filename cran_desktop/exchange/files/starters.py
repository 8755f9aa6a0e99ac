"""The rules and campaigns that ship with the app, in a folder for each system.

A folder needs `campaign.json`. Its `settings.json`, `bare.json`, `foes.json`, `fights.json`, `built_in/`,
`entries/`, `characters/`, `maps/` and `first_receipt.json` are each optional. The settings of `ground.json` and
`morale.json` are the same for every system.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from cran_desktop.exchange.files.documents import read_entry, read_json, validated
from cran_desktop.exchange.files.starter_fights import PreparedFight
from cran_desktop.exchange.systems import REGISTRY
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign, CampaignInfo
from cran_desktop.rules.model.records import Entry, Record
from cran_desktop.rules.model.settings import Setting
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.runtime.paths import RESOURCES

STARTERS = RESOURCES / "starters"


def starter_folder(system: RuleSystem[Any]) -> Path:
    return REGISTRY[system.key].starter_folder or STARTERS / system.key


def _rows(system: RuleSystem[Any], pattern: str) -> list[Any]:
    """The rows of all the starter's files whose names match."""
    return [row for path in sorted(starter_folder(system).glob(pattern)) for row in read_json(path)]


@cache
def settings_of(system: RuleSystem[Any]) -> dict[str, Setting]:
    """What a GM may turn into house rules, by key."""
    shared = [*read_json(STARTERS / "ground.json"), *read_json(STARTERS / "morale.json")]
    settings = validated(list[Setting], [*_rows(system, "settings.json"), *shared])
    return {setting.key: setting for setting in settings}


def _entries(system: RuleSystem[Any], pattern: str) -> list[Entry]:
    return [read_entry(system, data) for data in _rows(system, pattern)]


@cache
def _built_in(system: RuleSystem[Any]) -> dict[str, Entry]:
    return {entry.id: entry for entry in (*system.built_in, *_entries(system, "built_in/*.json"))}


def with_built_in(system: RuleSystem[Any], campaign: Campaign) -> Campaign:
    """The campaign with each built-in entry of which it has no version of its own, whenever it was made.

    A campaign stores a built-in entry only once the GM changes or retires it, so undo can bring back the original.
    The rules' own entries come first, and keep their places when they are changed.
    """
    entries = dict(_built_in(system))
    for key, setting in campaign.settings.items():
        if setting.moved_to and key in campaign.info.house:
            entry_id, name = setting.moved_to
            entries[entry_id] = entries[entry_id].but(**{name: campaign.value(key)})
    entries |= campaign.entries
    first = {one: entries[one] for one in bare_campaign(system).entries if one in entries}
    return replace(campaign, entries=first | entries)


@cache
def bare_campaign(system: RuleSystem[Any]) -> Campaign:
    """A campaign with only the entries that the rules cannot be played without."""
    info = CampaignInfo(id=f"bare-{system.key}", name=f"{system.title}, bare rules", system=system.key)
    entries = [*_entries(system, "bare.json"), *_built_in(system).values()]
    return Campaign(info, settings_of(system), {}).with_entries(entries)


@cache
def starter_campaign(system: RuleSystem[Any]) -> Campaign:
    """The starter's lists and house rules."""
    info = validated(CampaignInfo, read_json(starter_folder(system) / "campaign.json"))
    return Campaign(info, settings_of(system), bare_campaign(system).entries).with_entries(
        _entries(system, "entries/*.json")
    )


def _stored(system: RuleSystem[Any], campaign: Campaign) -> list[Record]:
    """A campaign's own record, and its entries but for those that are as they were built in."""
    built_in = _built_in(system)
    return [campaign.info, *(one for one in campaign.entries.values() if one != built_in.get(one.id))]


def bare_records(system: RuleSystem[Any]) -> list[Record]:
    """All that a campaign of the bare rules stores."""
    return _stored(system, bare_campaign(system))


def _ready_characters(system: RuleSystem[Any]) -> list[Sheet]:
    found = [
        read_json(path)["character"] for path in sorted(starter_folder(system).glob("characters/*.cranchar"))
    ]
    return [validated(system.sheet_type, data, data["id"]) for data in found]


def prepared_fights(system: RuleSystem[Any]) -> list[PreparedFight]:
    return validated(list[PreparedFight], _rows(system, "fights.json"))


def starter_records(system: RuleSystem[Any], new_id: Callable[[], str], party: bool = True) -> list[Record]:
    """The whole starter campaign: its lists, foes, maps and fights, and with `party` its ready characters."""
    campaign = starter_campaign(system)
    foes = [validated(system.sheet_type, data, data["id"]) for data in _rows(system, "foes.json")]
    sheets = {one.id: one for one in [*(_ready_characters(system) if party else ()), *foes]}
    maps = [
        validated(GroundMap, read_json(path)) for path in sorted(starter_folder(system).glob("maps/*.json"))
    ]
    records: list[Record] = [*_stored(system, campaign), *sheets.values(), *maps]
    for prepared in prepared_fights(system):
        scene = prepared.scene(system, campaign, sheets, new_id)
        records += [scene.fight, *(sheet for sheet in scene.sheets.values() if sheet.role == "copy")]
    return records

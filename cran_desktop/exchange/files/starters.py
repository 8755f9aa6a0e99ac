"""The rules and campaigns that ship with the app, in a folder for each system.

A folder needs `campaign.json`. Its `settings.json`, `bare.json`, `foes.json`, `fights.json`, `entries/` and
`characters/` are each optional. The settings of `ground.json` are the same for every system.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from cran_desktop.exchange.files.documents import read_entry, read_json, validated
from cran_desktop.exchange.systems import REGISTRY
from cran_desktop.rules.combat import sides
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Scene
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign, CampaignInfo
from cran_desktop.rules.model.records import Entry, Record
from cran_desktop.rules.model.settings import Setting
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.runtime.paths import RESOURCES

STARTERS = RESOURCES / "starters"


@dataclass(frozen=True)
class _PreparedFight:
    """A row of `fights.json`. By id, `party` lists ready characters; `foes` and `objects` count copies."""

    id: str
    name: str
    party: tuple[str, ...]
    foes: dict[str, int]
    objects: dict[str, int] = field(default_factory=dict)
    distance: float | None = None
    notes: str = ""


def _folder(system: RuleSystem[Any]) -> Path:
    return REGISTRY[system.key].starter_folder or STARTERS / system.key


def _rows(system: RuleSystem[Any], pattern: str) -> list[Any]:
    """The rows of all the starter's files whose names match."""
    return [row for path in sorted(_folder(system).glob(pattern)) for row in read_json(path)]


@cache
def settings_of(system: RuleSystem[Any]) -> dict[str, Setting]:
    """What a GM may turn into house rules, by key."""
    settings = validated(
        list[Setting], [*_rows(system, "settings.json"), *read_json(STARTERS / "ground.json")]
    )
    return {setting.key: setting for setting in settings}


def _entries(system: RuleSystem[Any], pattern: str) -> list[Entry]:
    return [read_entry(system, data) for data in _rows(system, pattern)]


@cache
def bare_campaign(system: RuleSystem[Any]) -> Campaign:
    """A campaign with only the entries that the rules cannot be played without."""
    info = CampaignInfo(id=f"bare-{system.key}", name=f"{system.title}, bare rules", system=system.key)
    return Campaign(info, settings_of(system), {}).with_entries(_entries(system, "bare.json"))


@cache
def starter_campaign(system: RuleSystem[Any]) -> Campaign:
    """The starter's lists and house rules."""
    info = validated(CampaignInfo, read_json(_folder(system) / "campaign.json"))
    return Campaign(info, settings_of(system), bare_campaign(system).entries).with_entries(
        _entries(system, "entries/*.json")
    )


def bare_records(system: RuleSystem[Any]) -> list[Record]:
    """All that a campaign of the bare rules stores."""
    campaign = bare_campaign(system)
    return [campaign.info, *campaign.entries.values()]


def starter_records(system: RuleSystem[Any], new_id: Callable[[], str], party: bool = True) -> list[Record]:
    """The whole starter campaign: its lists, foes and prepared fights, and with `party` its ready characters."""
    folder = _folder(system)
    campaign = starter_campaign(system)
    ready = [read_json(path)["character"] for path in sorted(folder.glob("characters/*.cranchar")) if party]
    sheets: dict[str, Sheet] = {
        data["id"]: validated(system.sheet_type, data, data["id"])
        for data in [*ready, *_rows(system, "foes.json")]
    }
    records: list[Record] = [campaign.info, *campaign.entries.values(), *sheets.values()]
    for prepared in validated(list[_PreparedFight], _rows(system, "fights.json")):
        scene = Scene(system, campaign, Fight(id=prepared.id, name=prepared.name, notes=prepared.notes))
        for member in prepared.party if party else ():
            scene = sides.join(scene, sheets[member], PARTY)
        for foe, count in prepared.foes.items():
            scene = sides.join_copies(scene, sheets[foe], count, FOES, new_id)
        for thing, count in prepared.objects.items():
            sheet = sheets.get(thing) or system.from_quick(campaign.entries[thing], thing)
            scene = sides.join_copies(scene, sheet, count, FOES, new_id)
        copies = [sheet for sheet in scene.sheets.values() if sheet.role == "copy"]
        records += [scene.with_fight(opening_distance=prepared.distance).fight, *copies]
    return records

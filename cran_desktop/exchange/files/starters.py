"""The rules and campaigns that ship with the app, under resources/starters/."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from cran_desktop.exchange.files.documents import read_entry, read_json, validated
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
    """`party` lists ready characters; `foes` and `objects` give how many copies of each. All by id."""

    id: str
    name: str
    party: tuple[str, ...]
    foes: dict[str, int]
    objects: dict[str, int] = field(default_factory=dict)
    distance: float | None = None
    notes: str = ""


@cache
def settings_of(system: RuleSystem[Any]) -> dict[str, Setting]:
    settings = validated(list[Setting], read_json(STARTERS / system.key / "settings.json"))
    return {setting.key: setting for setting in settings}


def _entries(system: RuleSystem[Any], pattern: str) -> list[Entry]:
    paths = sorted((STARTERS / system.key).glob(pattern))
    return [read_entry(system, data) for path in paths for data in read_json(path)]


@cache
def bare_campaign(system: RuleSystem[Any]) -> Campaign:
    info = CampaignInfo(id=f"bare-{system.key}", name=f"{system.title}, bare rules", system=system.key)
    return Campaign(info, settings_of(system), {}).with_entries(_entries(system, "bare.json"))


@cache
def starter_campaign(system: RuleSystem[Any]) -> Campaign:
    info = validated(CampaignInfo, read_json(STARTERS / system.key / "campaign.json"))
    return Campaign(info, settings_of(system), bare_campaign(system).entries).with_entries(
        _entries(system, "entries/*.json")
    )


def bare_records(system: RuleSystem[Any]) -> list[Record]:
    campaign = bare_campaign(system)
    return [campaign.info, *campaign.entries.values()]


def starter_records(system: RuleSystem[Any], new_id: Callable[[], str], party: bool = True) -> list[Record]:
    """The whole starter campaign: its lists, foes and prepared fights, and with `party` its ready characters."""
    folder = STARTERS / system.key
    campaign = starter_campaign(system)
    ready = [read_json(path)["character"] for path in sorted(folder.glob("characters/*.cranchar")) if party]
    sheets: dict[str, Sheet] = {
        data["id"]: validated(system.sheet_type, data, data["id"])
        for data in [*ready, *read_json(folder / "foes.json")]
    }
    records: list[Record] = [campaign.info, *campaign.entries.values(), *sheets.values()]
    for prepared in validated(list[_PreparedFight], read_json(folder / "fights.json")):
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

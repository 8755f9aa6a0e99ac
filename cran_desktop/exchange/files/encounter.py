"""The encounter file: a fight written as JSON, to be replayed or simulated."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from cran_desktop.exchange.files.documents import read_json, validated
from cran_desktop.exchange.files.encounter_ground import FileGround, check_ground_size, on_ground
from cran_desktop.exchange.files.json_size import check_size
from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.interface.combatants import FileCombatant, FileObject, Whole
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.combat import sides
from cran_desktop.rules.combat.fight import Fight, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.systems import system_named

MAX_TURNS = 20_000
MAX_REST_DAYS = 100_000


class _File(FileObject):
    system: str
    options: dict[str, str] = Field(default_factory=dict)
    combatants: list[Any]
    turns: list[Any] = Field(default_factory=list)
    rest_days: Whole = Field(default=0, ge=0, le=MAX_REST_DAYS)
    ground: FileGround = Field(default_factory=FileGround)
    expect: Any = None


@dataclass(frozen=True)
class Encounter:
    """`scene` is the prepared fight, in which each id is the name. `turns` are checked as they are played.

    `map_file` is the Universal VTT file that its walls are from, if any.
    """

    scene: Scene
    turns: list[Any]
    rest_days: int
    map_file: Path | None = None


@contextmanager
def about(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def combatant_type(system: RuleSystem[Any]) -> type[FileCombatant]:
    """How the system's combatants are written. Raises Refusal if it has no encounter files."""
    if written_as := exchange_of(system.key).combatant:
        return written_as
    raise Refusal(f"{system.title} has no encounter files.")


def read_encounter(path: Path) -> Encounter:
    """Raises Refusal or OSError; `about_file` puts the file's name to them."""
    return encounter_from(read_json(path), path.parent)


def encounter_from(data: object, folder: Path = Path()) -> Encounter:
    if not isinstance(data, dict):
        raise Refusal("This is not an encounter: it should be an object in { } with a system and combatants.")
    for part in (list(data), data.get("options")):
        check_size(part, "The file")
    check_ground_size(data.get("ground"))
    file = validated(_File, data)
    system = system_named(file.system)
    written_as = combatant_type(system)
    if not file.combatants:
        raise Refusal("There are no combatants.")
    if len(file.combatants) > sides.MAX_COMBATANTS:
        raise Refusal(f"There are too many combatants: the limit is {sides.MAX_COMBATANTS}.")
    if len(file.turns) > MAX_TURNS:
        raise Refusal(f"There are too many turns: the limit is {MAX_TURNS:,}.")

    campaign = _with_options(bare_campaign(system), file.options)
    scene = Scene(system, campaign, Fight(id="encounter", name="Encounter"))
    combatants = []
    for number, written in enumerate(file.combatants, 1):
        with about(f"combatant {number}"):
            check_size(written, "It")
            combatant = validated(written_as, written)
            if combatant.name in scene.sheets:
                raise Refusal(
                    f"Two combatants are called “{combatant.name}”; each needs a name of their own."
                )
            scene = sides.join(scene, combatant.sheet(), combatant.side)
            combatants.append(combatant)
    map_file = folder / file.ground.map if file.ground.map else None
    return Encounter(on_ground(scene, combatants, file.ground, folder), file.turns, file.rest_days, map_file)


def _with_options(campaign: Campaign, options: dict[str, str]) -> Campaign:
    known = [key for key, setting in campaign.settings.items() if setting.form == "option"]
    for key, value in options.items():
        if key not in known:
            raise Refusal(f"There is no option “{key}”: this system has {', '.join(known)}.")
        with about(f"option {key}"):
            campaign = campaign.with_house_rule(key, value)
    return campaign

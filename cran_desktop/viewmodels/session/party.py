"""The party at a glance."""

from dataclasses import dataclass

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.interface.health import DamageTotal, Vitals
from cran_desktop.rules.interface.key_numbers import KeyNumber
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class MemberState:
    """One character of the party. `health` is the key number that the health bar stands for, if any is."""

    id: str
    name: str
    vitals: Vitals
    health: KeyNumber | None
    numbers: tuple[KeyNumber, ...]
    damage: tuple[DamageTotal, ...]
    conditions: tuple[str, ...]
    sums: str  # How every number adds up, a line for each.


class PartyModel:
    """The party's members. Each is worked out again only when their sheet or the campaign has changed."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._known: dict[tuple[Campaign, Sheet], MemberState] = {}

    def state(self) -> tuple[MemberState, ...]:
        keys = [(self.workspace.campaign, sheet) for sheet in self.workspace.sheets("party")]
        self._known = {key: self._known.get(key) or self._member(*key) for key in keys}
        return tuple(self._known.values())

    def open_sheet(self, sheet_id: str = "") -> None:
        """Goes to the Characters screen, and there to that sheet."""
        self.workspace.revealed.emit(ScreenLink("characters", sheet_id))

    def _member(self, campaign: Campaign, sheet: Sheet) -> MemberState:
        system = self.workspace.system
        numbers = system.key_numbers(campaign, sheet).values()
        return MemberState(
            id=sheet.id,
            name=sheet.name,
            vitals=system.vitals(campaign, Fighter(sheet)),
            health=next((one for one in numbers if one.is_health), None),
            numbers=tuple(one for one in numbers if not one.is_health),
            damage=tuple(system.damage_totals(campaign, sheet)),
            conditions=tuple(f"{one.name} ({one.time_left})" for one in sheet.conditions),
            sums="\n".join(f"{one.label} {plain(one.value)}: {one.total}" for one in numbers),
        )

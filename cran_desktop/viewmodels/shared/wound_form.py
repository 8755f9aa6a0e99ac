"""What the form for damage and healing shows, in a fight and on a sheet."""

from collections.abc import Callable
from dataclasses import dataclass

from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.interface.health import left_of
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.workspace import Workspace

EVERYWHERE = ""


@dataclass(frozen=True)
class WoundFormState:
    """The form with one location chosen. `ruined` is None where the GM cannot mark a permanent injury."""

    summary: str
    armour: str = ""  # How its armour adds up.
    why_not_heal: str = ""
    why_not_heal_everywhere: str = ""
    ruined: bool | None = None


class WoundForm:
    """Damage and healing for one sheet, whose locations come from its rule system.

    The form offers what it is given a way to do: `deal` a harm, `heal` an amount in a location or EVERYWHERE, and
    `mark_ruined` a location.
    """

    def __init__(
        self,
        workspace: Workspace,
        sheet: Sheet,
        *,
        deal: Callable[[Harm], object] | None = None,
        heal: Callable[[int, str], object] | None = None,
        mark_ruined: Callable[[str, bool], object] | None = None,
    ) -> None:
        self._workspace = workspace
        self._name = sheet.name
        self._vitals = workspace.system.vitals(workspace.campaign, Fighter(sheet))
        self._locations = {one.name: one for one in workspace.system.hit_locations(workspace.campaign, sheet)}
        self._deal = deal
        self._heal = heal
        self._mark_ruined = mark_ruined
        self.deals = deal is not None
        self.heals = heal is not None

    @property
    def title(self) -> str:
        if self.deals and self.heals:
            return f"Wounds of {self._name}"
        return f"Damage to {self._name}" if self.deals else f"Heal {self._name}"

    @property
    def locations(self) -> list[tuple[str, str]]:
        """Each with its label, the usual one first. Empty for a sheet that has none."""
        listed = [(name, name.capitalize()) for name in self._locations]
        if listed and not self.deals:
            return [(EVERYWHERE, "Everywhere at once"), *listed]
        return listed

    def state(self, location: str) -> WoundFormState:
        vitals = self._vitals
        is_hurt = vitals.damage or any(one.damage for one in self._locations.values())
        why_not_at_all = "" if is_hurt else "There is no damage."
        if vitals.state == "dead":
            why_not_at_all = "The dead do not heal."

        place = self._locations.get(location)
        if place is None:
            return WoundFormState(vitals.health, "", why_not_at_all, why_not_at_all)

        why_not_here = "" if place.damage else "There is no damage here."
        if place.ruined:
            why_not_here = "A permanent injury does not heal."
        return WoundFormState(
            summary=f"{left_of(place.damage, place.limit)} {vitals.unit} · armour {place.armour.value}",
            armour=str(place.armour),
            why_not_heal=why_not_at_all or why_not_here,
            why_not_heal_everywhere=why_not_at_all,
            ruined=place.ruined if self._mark_ruined and not place.is_general else None,
        )

    def amount(self, typed: str) -> int:
        """A typed number, or what typed dice roll. Raises Refusal if it is neither."""
        dice = parse_dice(typed)
        return max(0, dice.roll(self._workspace.random) + dice.constant)

    def harm(self, typed: str, location: str, damage_type: str, ignores_armour: bool) -> Harm:
        """The harm that the form describes. Raises Refusal if the amount cannot be read."""
        harm = Harm(amount=self.amount(typed), ignores_armour=ignores_armour, damage_type=damage_type.strip())
        return harm.but(location=location) if location else harm

    def deal(self, harm: Harm) -> None:
        assert self._deal
        self._deal(harm)

    def heal(self, typed: str, location: str) -> None:
        assert self._heal
        self._heal(self.amount(typed), location)

    def mark_ruined(self, location: str, ruined: bool) -> None:
        assert self._mark_ruined
        self._mark_ruined(location, ruined)

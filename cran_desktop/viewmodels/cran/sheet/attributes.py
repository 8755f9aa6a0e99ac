"""The eight attributes: stepped and priced during creation, rolled afterwards."""

from dataclasses import dataclass

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import creation, points, stats, tasks
from cran_desktop.rules.cran.character.sheet import MAX_SCORE
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES, PRIMARY
from cran_desktop.viewmodels.characters.states import ButtonState
from cran_desktop.viewmodels.cran.sheet.model import RollingPart
from cran_desktop.viewmodels.shared.rolling import Rolling

USES = {
    "ST": "Gives HP, damage, the load that can be carried, and some of Move.",
    "AG": "Gives AT, DEF, initiative, most of Move, and physical tasks.",
    "IQ": "Gives mental tasks, and so most spells.",
    "HT": "Gives the speed of healing, and the rolls to save a limb and to stay conscious.",
    "END": "Rolled when the GM asks how long someone can keep going.",
    "WIL": "Rolled to resist many spells, and to keep casting when wounded.",
    "CHA": "Rolled when the GM asks what impression someone makes.",
    "PER": "Rolled to notice things. It also breaks ties in initiative.",
}


@dataclass(frozen=True)
class StepperState:
    """The score as bought, with − and +. Their tips say what the next score costs."""

    bought: int
    why_not_lower: str
    why_not_higher: str
    lower_tip: str
    higher_tip: str


@dataclass(frozen=True)
class AttributeState:
    """One attribute's line. It has a `stepper` until creation is finished, and then only the `total`.

    It ends in its `cost`, the GM's button to `price` it, or a Roll button.
    """

    key: str
    name: str
    is_primary: bool
    use: str
    total: Sum
    bonus: str
    stepper: StepperState | None
    cost: str
    price: ButtonState
    can_roll: bool


@dataclass(frozen=True)
class AttributesState:
    """The Attributes card."""

    lines: tuple[AttributeState, ...]
    is_left_handed: bool
    can_change_hands: bool


class Attributes(RollingPart):
    """The attributes and the main hand."""

    def state(self) -> AttributesState:
        lines = tuple(map(self._line, ATTRIBUTES))
        return AttributesState(lines, self.sheet.main_hand == "left hand", not points.is_fixed(self.sheet))

    def _line(self, key: str) -> AttributeState:
        campaign = self.campaign
        sheet = self.sheet
        bought = sheet.attributes.score(key)
        total = stats.attribute(campaign, sheet, key)
        fixed = points.is_fixed(sheet)
        creating = creation.being_created(sheet)
        costs = points.cost_table(campaign, key) if creating else {}

        bonus = signed(total.value - bought) if total.value != bought else ""
        if fixed and bonus:
            bonus = f"incl. {bonus}"
        cost = points.attribute_cost(campaign, sheet, key)
        cost_text = "? chp" if cost is None else f"{plain(cost)} chp"
        to_price = creating and self.model.is_gm and bought not in costs
        return AttributeState(
            key=key,
            name=ATTRIBUTE_NAMES[key],
            is_primary=key in PRIMARY,
            use=USES[key],
            total=total,
            bonus=bonus,
            stepper=None if fixed else _stepper(bought, costs),
            cost=cost_text if creating and not to_price else "",
            price=ButtonState("Price…" if cost is None else cost_text, shown=to_price),
            can_roll=not creating,
        )

    def step(self, key: str, step: int) -> None:
        """Raises or lowers a score by one."""
        score = self.sheet.attributes.score(key) + step
        if step > 0:
            name = message("undo.cran.sheet.raise", "raising {attribute}")
        else:
            name = message("undo.cran.sheet.lower", "lowering {attribute}")
        self.model.edit(
            name.filled(attribute=ATTRIBUTE_NAMES[key]), lambda one: creation.with_attribute(one, key, score)
        )

    def price_title(self, key: str) -> str:
        return f"The GM's price for {ATTRIBUTE_NAMES[key]} {self.sheet.attributes.score(key)}"

    def price(self, key: str) -> int:
        """The chp that the present score costs, or 0 if it has no price yet."""
        return points.attribute_cost(self.campaign, self.sheet, key) or 0

    def set_price(self, key: str, chp: int) -> None:
        name = message("undo.cran.sheet.price", "pricing {attribute}", attribute=ATTRIBUTE_NAMES[key])
        self.model.edit(name, lambda one: creation.with_price(one, key, chp))

    def set_left_handed(self, left: bool) -> None:
        name = message("undo.cran.sheet.hands", "changing hands")
        self.model.edit(name, lambda one: creation.with_main_hand(one, "left hand" if left else "right hand"))

    def roll(self, key: str) -> Rolling:
        name = message("undo.cran.sheet.roll", "rolling {attribute}", attribute=ATTRIBUTE_NAMES[key])
        return self.model.rolling(name, lambda: tasks.roll_attribute(self.campaign, self.sheet, key))


def _stepper(bought: int, costs: dict[int, int]) -> StepperState:
    def tip(score: int) -> str:
        return f"{score}: {plain(costs[score])} chp in all" if score in costs else ""

    return StepperState(
        bought,
        why_not_lower="1 is the lowest score." if bought <= 1 else "",
        why_not_higher=f"{MAX_SCORE} is the highest score." if bought >= MAX_SCORE else "",
        lower_tip=tip(bought - 1),
        higher_tip=tip(bought + 1),
    )

"""Buying skills: a basket of levels, paid for in one step."""

from dataclasses import dataclass, replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.rules.cran.entries import Learnable
from cran_desktop.viewmodels.characters.gains import before_and_after
from cran_desktop.viewmodels.characters.states import (
    ButtonState,
    Options,
)
from cran_desktop.viewmodels.cran.purchase.detail import SkillDetailState, skill_detail
from cran_desktop.viewmodels.cran.sheet.model import CranSheet, RollingPart
from cran_desktop.viewmodels.cran.sheet.skills import SKILL_TYPES
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.shared.rows import Row

# The list's columns, after the name and the type.
LOWER = 2
LEVEL = 3
RAISE = 4
PRICE = 5
KINDS: Options = (("", "All"), *((kind, word.capitalize()) for kind, word in SKILL_TYPES.items()))


@dataclass(frozen=True)
class PurchaseState:
    """The list and the basket. `contents` says what is in it, or with `is_refused` why the last step was not taken."""

    rows: tuple[Row, ...]
    arithmetic: str
    left: str
    contents: str
    is_refused: bool
    pay: ButtonState


class SkillPurchase(RollingPart):
    """A purchase as it is being made. Nothing is stored until `pay`."""

    def __init__(self, model: CranSheet) -> None:
        super().__init__(model)
        self.title = f"Buy skills for {self.sheet.name}"
        self.basket = Basket(self.campaign, self.sheet)
        self._kind = ""
        self._refusal = ""
        self._list_skills()

    def _list_skills(self) -> None:
        """The character's own come first. The order then stays, so that no row moves under the pointer."""
        levels = self.sheet.skills
        known = [skill for one in levels if (skill := self.campaign.find(Learnable, one))]
        known.sort(key=lambda one: -levels[one.id])
        offered = sorted(self.campaign.offered(Learnable), key=lambda one: list(SKILL_TYPES).index(one.kind))
        self._skills = {one.id: one for one in (*known, *offered)}

    def state(self) -> PurchaseState:
        basket = self.basket
        cost = basket.cost
        left = f"{plain(basket.left)} left"
        unspent = f"{plain(basket.left + cost)} exp unspent"
        if not points.has_budgets(basket.character):
            arithmetic = "A foe pays nothing"
            left = ""
            pay = "Set the levels"
        elif cost >= 0:
            arithmetic = f"{unspent} − {cost:,} in this purchase ="
            pay = f"Spend {cost:,} exp"
        else:
            arithmetic = f"{unspent} + {-cost:,} sold back ="
            pay = f"Take back {-cost:,} exp"
        return PurchaseState(
            rows=tuple(map(self._row, self._listed())),
            arithmetic=arithmetic,
            left=left,
            contents=self._refusal or self._contents(),
            is_refused=bool(self._refusal),
            pay=ButtonState(pay, "" if basket.levels else "Nothing is in the basket yet."),
        )

    def detail(self, skill_id: str) -> SkillDetailState | None:
        skill = self._skills.get(skill_id)
        return skill_detail(self.basket, skill, self.shows_odds) if skill else None

    def narrow(self, kind: str) -> None:
        """Lists only one of the `KINDS`. The basket keeps the others."""
        self._kind = kind
        self._refusal = ""

    def step(self, skill_id: str, step: int) -> None:
        """Puts a level in the basket or takes one out. If that is refused, the state says why."""
        try:
            self.basket = self.basket.stepped(skill_id, step)
        except Refusal as refusal:
            self._refusal = str(refusal)
        else:
            self._refusal = ""

    def pay(self) -> None:
        name = message("undo.cran.sheet.buy_skills", "buying skills")
        self.model.edit(name, lambda one: replace(self.basket, character=one).bought(new_stamp()))

    def _listed(self) -> list[Learnable]:
        return [one for one in self._skills.values() if self._kind in ("", one.kind)]

    def _contents(self) -> str:
        basket = self.basket
        contents = (
            f"{self._skills[one].name} {signed(level - basket.owned(one))} ({plain(basket.cost_of(one))} exp)"
            for one, level in basket.levels.items()
        )
        return ", ".join(contents) or "Click + beside a skill, or choose one and press + or −."

    def _row(self, skill: Learnable) -> Row:
        basket = self.basket
        owned = basket.owned(skill.id)
        level = basket.level(skill.id)
        why_not_lower = basket.why_not_lower(skill.id)
        why_not_higher = basket.why_not_higher(skill.id)
        level_tone = "text" if level else "muted"
        if level != owned:
            level_tone = "accent"
        price = f"{basket.next_price(skill.id):,}"
        return Row(
            skill.id,
            (skill.name, SKILL_TYPES[skill.kind], "−", before_and_after(owned, level), "+", price),
            words=(skill.name,),
            tips={
                LOWER: why_not_lower or "One level lower (−)",
                RAISE: why_not_higher or "One level higher (+)",
            },
            tones={
                1: "muted",
                LOWER: "disabled" if why_not_lower else "text",
                LEVEL: level_tone,
                RAISE: "disabled" if why_not_higher else "text",
                PRICE: "muted" if why_not_higher else "text",
            },
            strong=bool(level),
        )


class FirstSkills(SkillPurchase):
    """The Skills step of creation. Levels can still be sold back, so each is paid for at once."""

    def follow_sheet(self) -> None:
        """Starts again from the sheet as it is now."""
        before = self.basket
        if before.campaign is self.campaign and before.character is self.sheet:
            return
        self.basket = Basket(self.campaign, self.sheet)
        self._refusal = ""
        if before.campaign is not self.campaign or before.character.id != self.sheet.id:
            self._list_skills()

    def step(self, skill_id: str, step: int) -> None:
        super().step(skill_id, step)
        try:
            self.pay()
        finally:
            self.basket = Basket(self.campaign, self.sheet)

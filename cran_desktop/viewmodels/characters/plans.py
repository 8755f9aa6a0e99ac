"""Planning ahead: the wish list, and what any level would give."""

from dataclasses import dataclass, replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted, plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import joined_key
from cran_desktop.rules.interface.planning_hooks import MAX_EVENINGS, PlanningHooks, Standing, WishForecast
from cran_desktop.rules.model.sheet import S
from cran_desktop.rules.model.wishes import Wish, with_wish, without_wish
from cran_desktop.viewmodels.characters.gains import before_and_after, gain_rows
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.characters.states import ButtonState
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.shared.rows import Row

_CHOOSE = "Choose a wish first."


def _away(forecast: WishForecast) -> str:
    if forecast.evenings is None:
        return "countless evenings"
    return counted(forecast.evenings, "evening") if forecast.evenings else "now"


class _PlanningPart(SheetPart[S]):
    """A part of a sheet, with its system's way of getting better."""

    @property
    def hooks(self) -> PlanningHooks[S]:
        planning: PlanningHooks[S] | None = self.model.workspace.system.planning
        assert planning
        return planning

    def _standings(self) -> dict[str, Standing]:
        return {joined_key(one.key): one for one in self.hooks.standings(self.campaign, self.sheet)}

    def _wish(self, key: str) -> Wish | None:
        return next((one for one in self.sheet.wishes if joined_key(one.key) == key), None)

    def _forecast(self, *wishes: Wish) -> WishForecast:
        return self.hooks.forecast(self.campaign, self.sheet, wishes)


@dataclass(frozen=True)
class WishListState:
    """The wishes, nearest first, over a `total` for them all and the `pace` that they are counted at."""

    rows: tuple[Row, ...]
    total: str
    pace: str
    buy: ButtonState
    why_not_remove: str


class WishList(_PlanningPart[S]):
    """The Plans page. Its verbs act on the `chosen` row."""

    chosen = ""

    def state(self) -> WishListState:
        standings = self._standings()
        known = [
            (wish, standings[key]) for wish in self.sheet.wishes if (key := joined_key(wish.key)) in standings
        ]
        ahead = {wish: self._forecast(wish) for wish, now in known if now.level < wish.level}

        def distance(wish: Wish) -> int:
            evenings = ahead[wish].evenings if wish in ahead else MAX_EVENINGS + 2
            return MAX_EVENINGS + 1 if evenings is None else evenings

        rows = tuple(
            _row(wish, now, ahead.get(wish)) for wish, now in sorted(known, key=lambda one: distance(one[0]))
        )
        total = ""
        if len(ahead) > 1:
            together = self._forecast(*ahead)
            total = f"All of them: {together.price}, {_away(together)}."
        chosen = self._wish(self.chosen)
        why_not_buy = _CHOOSE if chosen is None else "It is reached already."
        if chosen in ahead:
            why_not_buy = "" if ahead[chosen].evenings == 0 else f"That is {_away(ahead[chosen])} away."
        return WishListState(
            rows=rows,
            total=total,
            pace=self.hooks.pace(self.campaign, self.sheet) if ahead else "",
            buy=ButtonState("Buy it", why_not_buy, shown=self.hooks.buy is not None),
            why_not_remove="" if chosen else _CHOOSE,
        )

    def remove(self) -> None:
        if wish := self._wish(self.chosen):
            name = message("undo.sheet.drop_wish", "dropping a wish")
            self.model.edit(name, lambda one: replace(one, wishes=without_wish(one.wishes, wish)))

    def buy(self) -> None:
        """Pays for the level, and takes it off the list."""
        wish = self._wish(self.chosen)
        if wish is None or self.hooks.buy is None:
            raise Refusal(_CHOOSE)
        bought = self.hooks.buy(self.campaign, self.sheet, wish, new_stamp())
        name = message("undo.sheet.buy_wish", "buying {skill}", skill=self.campaign.named(wish.skill))
        self.model.edit(name, lambda one: replace(bought, wishes=without_wish(one.wishes, wish)))


def _row(wish: Wish, now: Standing, forecast: WishForecast | None) -> Row:
    key = joined_key(wish.key)
    if forecast is None:
        return Row(key, (now.name, plain(wish.level), "", "✓ reached"), tones={3: "good"})
    cells = (now.name, before_and_after(plain(now.level), wish.level), forecast.price, _away(forecast))
    return Row(key, cells, tones={3: "good" if forecast.evenings == 0 else "text"})


@dataclass(frozen=True)
class PlanState:
    """One skill at the level that is being thought of."""

    title: str
    level: int
    why_not_lower: str
    why_not_higher: str
    distance: str
    pace: str
    heading: str
    gains: tuple[Row, ...]
    keep: ButtonState


class Planner(_PlanningPart[S]):
    """Any level of any skill, affordable or not. Nothing is stored until `keep`."""

    def __init__(self, model: SheetModel[S], shows_odds: bool) -> None:
        super().__init__(model)
        self.title = f"Plan ahead for {self.sheet.name}"
        self.headers = ["Skill", "Type", self.hooks.level_name.capitalize(), "Wish"]
        self.chosen = ""
        self._shows_odds = shows_odds
        self._levels: dict[str, int] = {}
        self._known = self._standings()

    def rows(self) -> tuple[Row, ...]:
        wishes = {joined_key(one.key): str(one.level) for one in self.sheet.wishes}
        return tuple(
            Row(
                key,
                (one.name, one.category, plain(one.level), wishes.get(key, "")),
                tones={1: "muted", 3: "accent"},
                strong=one.is_trained,
                words=(one.name, one.category),
            )
            for key, one in self._known.items()
        )

    def _above(self, level: int) -> int:
        """The next round level."""
        return max(1, min((level // self.hooks.step + 1) * self.hooks.step, self.hooks.highest))

    def _thought_of(self) -> Wish:
        now = self._known[self.chosen]
        wished = self._wish(self.chosen)
        level = (
            min(wished.level, self.hooks.highest)
            if wished and wished.level > now.level
            else self._above(now.level)
        )
        skill, speciality = now.key
        return Wish(skill=skill, speciality=speciality, level=self._levels.get(self.chosen, level))

    def step(self, direction: int) -> None:
        """Thinks of a higher level or a lower one, though never one that is reached already."""
        if self.chosen in self._known:
            level = self._thought_of().level
            wanted = self._above(level) if direction > 0 else level - self.hooks.step
            self._levels[self.chosen] = max(wanted, self._above(self._known[self.chosen].level))

    def state(self) -> PlanState | None:
        """None while no skill is chosen."""
        now = self._known.get(self.chosen)
        if now is None:
            return None
        wish = self._thought_of()
        forecast = self._forecast(wish)
        word = self.hooks.level_name
        at_the_top = f"No higher {word} can be wished for."
        listed = self._wish(self.chosen)
        why_not_keep = "It is on the wish list." if listed == wish else ""
        if wish.level <= now.level:
            why_not_keep = at_the_top
        away = "it can be bought now" if forecast.evenings == 0 else f"{_away(forecast)} away"
        return PlanState(
            title=f"{now.name} {before_and_after(plain(now.level), wish.level)}",
            level=wish.level,
            why_not_lower="That is the very next step." if wish.level <= self._above(now.level) else "",
            why_not_higher=at_the_top if wish.level >= self.hooks.highest else "",
            distance=f"{forecast.price}: {away}",
            pace=self.hooks.pace(self.campaign, self.sheet),
            heading=f"What {word} {wish.level} would give",
            gains=gain_rows(self.hooks.gains(self.campaign, self.sheet, wish), self._shows_odds),
            keep=ButtonState("Change the wish" if listed and listed != wish else "Wish for it", why_not_keep),
        )

    def keep(self) -> None:
        """Puts the level on the wish list."""
        state = self.state()
        if state and not state.keep.why_not:
            wish = self._thought_of()
            name = message("undo.sheet.wish", "wishing for {skill}", skill=self.campaign.named(wish.skill))
            self.model.edit(name, lambda one: replace(one, wishes=with_wish(one.wishes, wish)))

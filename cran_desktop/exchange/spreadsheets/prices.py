"""A column of prices, read in the campaign's money, whatever coins they are in."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, get_args

from cran_desktop.exchange.spreadsheets.grids import Cell, quoted
from cran_desktop.exchange.spreadsheets.numbers import REMARKS, NumberColumn
from cran_desktop.exchange.spreadsheets.questions import Undecided, listed
from cran_desktop.exchange.spreadsheets.units import bare_unit, coin_named
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.quantities import MAX_LENGTH, UNITS, Quantity
from cran_desktop.rules.model.fields import FieldSpec, Price

NO_COIN = "plain"  # What a price with no coin is called, where others have several.
_MULTIPLES = {"k": 1e3, "thousand": 1e3, "thousands": 1e3, "million": 1e6, "millions": 1e6}
_HUNDREDTHS = {"¢": ("$", "€"), "c": ("$", "€"), "p": ("£",)}
_NO_COINS = {
    *UNITS,
    "mil",
    "mio",
    "mn",
    "b",
    "bn",
    "billion",
    "hundred",
    "dozen",
    "day",
    "week",
    "month",
    "year",
}
_COIN = re.compile(r"(?!per )[^\W\d_]+( [^\W\d_]+)?")
_NEXT_COIN = re.compile(r"(?<=[^\W\d_])[\s,.]*(?=[0-9])")
_MOST_COINS = 8


class _Amount(NamedTuple):
    """One coin's part of a price, such as the "5 sp" of "2 gp 5 sp"."""

    quantity: Quantity
    coin: str
    multiple: float


def is_price(spec: FieldSpec) -> bool:
    return spec is get_args(Price)[1]


def coin_key(name: str) -> str:
    """The name under which a coin's worth is asked for, however it is spelt."""
    name = bare_unit(name)
    return coin_named(name) or name


def _amount(cell: Cell) -> _Amount | None:
    quantity = NumberColumn.parse(cell)
    if quantity is None:
        return None
    words = bare_unit(quantity.unit).split()
    multiple = _MULTIPLES[words.pop(0)] if words and words[0] in _MULTIPLES else 1
    after = " ".join(words)
    if quantity.prefix:
        # A single letter is more likely a die or a times sign.
        is_letter = len(quantity.prefix) == 1 and quantity.prefix.isalpha()
        coin = coin_named(quantity.prefix)
        is_sound = coin and not is_letter and (not after or coin_named(after) == coin)
        return _Amount(quantity, coin, multiple) if is_sound else None
    if after and not (coin_named(after) or _COIN.fullmatch(after)):
        return None
    return _Amount(quantity, "" if after in ("coin", "coins") else coin_key(after), multiple)


@lru_cache(maxsize=4096)
def _amounts(cell: Cell) -> tuple[_Amount, ...]:
    """A price's parts, or none if the cell is no price."""
    if single := _amount(cell):
        return (single,)
    if not isinstance(cell, str) or len(cell) > MAX_LENGTH:
        return ()
    pieces = _NEXT_COIN.split(cell)
    parts = [part for part in map(_amount, pieces) if part and coin_named(part.coin)]
    return tuple(parts) if len({part.coin for part in parts}) == len(pieces) else ()


class PriceColumn(NumberColumn):
    """A column in one coin is in the campaign's money. With several, the GM is asked what each is worth."""

    def settle_coins(self, cells: Iterable[Cell]) -> None:
        """Works out what each coin of the column is worth. It comes before any `read`."""
        self._heading_coin, self._scale = self._read_heading()
        amounts = [part for cell in cells for part in _amounts(cell) if any(part.quantity.readings.values())]
        coins = Counter(part.coin or self._heading_coin for part in amounts)
        has_plain = coins.pop("", 0) > 0
        named = list(dict.fromkeys([self._heading_coin, *(coin for coin, _ in coins.most_common())]))
        named = list(filter(None, named))[:_MOST_COINS]
        cents = {coin: whole for coin in named for whole in _HUNDREDTHS.get(coin, ()) if whole in named}
        named = [coin for coin in named if coin not in cents]

        self._worths: dict[str, float | None] = {"": 1}
        if len(named) == 1:
            self._worths[named[0]] = self._worth_of_only(named[0], has_plain)
        elif named:
            self._ask_rates(named, has_plain)
        for coin, whole in cents.items():
            worth = self._worths[whole]
            self._worths[coin] = worth and worth / 100

    def _read_heading(self) -> tuple[str, float | None]:
        """The coin that the heading names, and what it multiplies every price by."""
        if coin_named(self.unit):
            return coin_named(self.unit), 1
        words = [word for word in self.unit.split() if word not in ("coin", "coins", "of")]
        if REMARKS.intersection(words):
            self.note_remark()
        coin = next(filter(coin_named, words), "")
        rest = " ".join(word for word in words if word != coin and word not in REMARKS)
        if not rest or rest in _MULTIPLES:
            return coin_named(coin), _MULTIPLES.get(rest, 1)
        if not coin and rest.isalpha() and _may_be_coin(rest):
            return rest, 1
        text = f"The heading of {self.place} says “{rest}”. What is each of its prices to be multiplied by?"
        return coin_named(coin), self.doubts.worth(rest, text)

    def _worth_of_only(self, coin: str, has_plain: bool) -> float | None:
        is_clear = coin_named(coin) or (_may_be_coin(coin) and not has_plain)
        if is_clear and coin not in self.doubts.answers.worths:
            if not coin_named(coin):
                self.doubts.note(
                    "coin", f"The prices are in “{coin}”, which is taken for the campaign’s money."
                )
            return 1
        text = f"In {self.place}, “{coin}” is no coin that the app knows. What is 1 {coin} in the campaign’s money?"
        return self.doubts.worth(coin, text, is_coin=True)

    def _ask_rates(self, coins: list[str], has_plain: bool) -> None:
        """The first coin is taken for the campaign's money, unless the GM says that another is."""
        is_another = any(self.doubts.answers.worths.get(coin, "").strip() == "1" for coin in coins[1:])
        for coin in coins:
            usual = "1" if coin == coins[0] and not is_another else ""
            text = f"The prices are in {listed(coins)}. What is 1 {coin} in the campaign’s money?"
            self._worths[coin] = self.doubts.worth(coin, text, is_coin=True, usual=usual)
        if has_plain:
            text = "Some prices name no coin. What is such a 1 in the campaign’s money?"
            self._worths[""] = self.doubts.worth(NO_COIN, text, is_coin=True)

    def read(self, cell: Cell, whole: bool) -> float:
        amounts = _amounts(cell)
        if not amounts:
            raise Refusal(f"{quoted(cell)} is not a number.")
        total = 0.0
        for quantity, coin, multiple in amounts:
            number = self.number(quantity, cell)
            if not number:
                continue
            coin = coin or self._heading_coin
            if coin not in self._worths:
                raise Refusal(f"{quoted(cell)} is in yet another coin: a column may have {_MOST_COINS}.")
            worth = self._worths[coin]
            if worth is None or self._scale is None:
                raise Undecided
            total += number * multiple * worth * self._scale
        return round(total, 9)


def _may_be_coin(word: str) -> bool:
    """Whether a word that is not known could be a coin's name, and is no measure or multiple."""
    return all(_NO_COINS.isdisjoint((part, part.removesuffix("s"))) for part in word.split())

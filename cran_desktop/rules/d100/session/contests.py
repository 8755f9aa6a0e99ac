"""Best of three: both sides make resisted rolls, and more degrees takes the exchange."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import ratings, stats
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.session import checks
from cran_desktop.rules.d100.session.checks import Circumstances
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import LogLine, say

TO_WIN = 2
SIDES = ("first", "second")


@dataclass(frozen=True)
class Contestant:
    """Circumstances help or hinder their own rolls only; it is `rating` that resists.

    `sheet` is the character as the contest leaves them, and None for a typed rating.
    """

    name: str
    rating: Sum
    circumstances: Circumstances
    sheet: Character | None = None


def entered(
    campaign: Campaign, character: Character, ability: Ability, circumstances: Circumstances
) -> Contestant:
    if (state := stats.state(campaign, character)) != "active":
        raise Refusal(f"{character.name} is {state}, and cannot take part in a contest.")
    rating = ratings.as_rolled(campaign, character, ability)
    return Contestant(character.name, rating, circumstances, checks.having_tried(character, ability))


def targets(campaign: Campaign, first: Contestant, second: Contestant) -> tuple[Sum, Sum]:
    if first.sheet and second.sheet and first.sheet.id == second.sheet.id:
        raise Refusal(f"{first.name} needs someone else to contend with.")

    def target(one: Contestant, other: Contestant) -> Sum:
        return percentile.resisted(
            one.circumstances.applied_to(campaign, one.rating), other.name, other.rating.value
        )

    return target(first, second), target(second, first)


def is_hopeless(campaign: Campaign, needed: tuple[Sum, Sum]) -> bool:
    return not any(percentile.chance(campaign, target.value) for target in needed)


@dataclass(frozen=True)
class ContestOdds:
    first: Fraction
    draw: Fraction
    second: Fraction


def odds(campaign: Campaign, first: Contestant, second: Contestant) -> ContestOdds:
    """Worked out rather than walked: with ties replayed, the ways to play a contest are past counting."""
    ours, theirs = (checks.degree_odds(campaign, one.value) for one in targets(campaign, first, second))
    margins = [(mine - yours, p * q) for mine, p in ours.items() for yours, q in theirs.items()]
    ahead = sum((chance for margin, chance in margins if margin > 0), Fraction(0))
    behind = sum((chance for margin, chance in margins if margin < 0), Fraction(0))
    replays = sum((1 - ahead - behind) ** ties for ties in range(campaign.number("tie_limit")))
    won = ahead * replays
    lost = behind * replays
    # Two exchanges running, or with one lost before either of them.
    wins = won**2 * (1 + 2 * lost)
    loses = lost**2 * (1 + 2 * won)
    return ContestOdds(wins, 1 - wins - loses, loses)


def resolve(campaign: Campaign, first: Contestant, second: Contestant) -> Action[Outcome[Character]]:
    """The result is "first", "second" or "draw"."""
    pair = (first, second)
    needed = targets(campaign, first, second)
    if is_hopeless(campaign, needed):
        return _ended(pair, [], "draw", f"{first.name} and {second.name} draw: neither can succeed.")
    score = [0, 0]
    ties = 0
    exchanges = list[LogLine]()
    while max(score) < TO_WIN:
        if ties == campaign.number("tie_limit"):
            return _ended(
                pair, exchanges, "draw", f"{first.name} and {second.name} draw after {ties} ties in a row."
            )
        rolled = []
        for side, one, target in zip(SIDES, pair, needed, strict=True):
            title = f"{one.name}, at {score[0]}–{score[1]}"
            rolled.append(
                (
                    yield from percentile.check(
                        campaign, side, one.sheet.id if one.sheet else "", title, target
                    )
                )
            )
        if rolled[0].degrees == rolled[1].degrees:
            ties = ties + 1
            text = f"{first.name} and {second.name} tie an exchange."
        else:
            taker = int(rolled[1].degrees > rolled[0].degrees)
            score[taker] += 1
            ties = 0
            text = f"{pair[taker].name} takes an exchange: {score[0]}–{score[1]}."
        detail = " · ".join(f"{one.name}: {check.detail}" for one, check in zip(pair, rolled, strict=True))
        exchanges.append(say(text, *_sheets(pair), detail=detail))
    winner = score.index(TO_WIN)
    text = f"{pair[winner].name} wins the contest against {pair[1 - winner].name}, {TO_WIN}–{min(score)}."
    return _ended(pair, exchanges, SIDES[winner], text)


def _sheets(pair: Iterable[Contestant]) -> list[Character]:
    return [one.sheet for one in pair if one.sheet]


def _ended(
    pair: tuple[Contestant, ...], exchanges: list[LogLine], result: str, text: str
) -> Outcome[Character]:
    detail = " against ".join(str(one.rating) for one in pair)
    line = say(text, *_sheets(pair), detail=detail, tone="plain" if result == "draw" else "good")
    return Outcome(tuple(map(Fighter, _sheets(pair))), (*exchanges, line), result)

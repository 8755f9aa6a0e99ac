"""Best of three: both sides make resisted rolls, and more degrees takes the exchange."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import Message, Person, message
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import ratings, stats
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.session import checks
from cran_desktop.rules.d100.session.checks import Circumstances
from cran_desktop.rules.interface.action import Outcome, Result
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import LogLine, say

TO_WIN = 2
SIDES = ("first", "second")


@dataclass(frozen=True)
class Contestant:
    """One side of a contest. Circumstances help or hinder their own rolls only; it is `rating` that resists.

    `sheet` is the character as the contest leaves them, and None for a typed rating.
    """

    name: str
    rating: Sum
    circumstances: Circumstances
    sheet: Character | None = None

    @property
    def mention(self) -> Person | str:
        """The contestant, for a message."""
        return self.sheet.person if self.sheet else self.name


def contestant_of(
    campaign: Campaign, character: Character, ability: Ability, circumstances: Circumstances
) -> Contestant:
    """A character as one side of a contest. Raises Refusal if they cannot act."""
    state = stats.state(campaign, character)
    if state != "active":
        raise Refusal(f"{character.name} is {state}, and cannot take part in a contest.")
    rating = ratings.as_rolled(campaign, character, ability)
    return Contestant(character.name, rating, circumstances, checks.with_use_noted(character, ability))


def targets(campaign: Campaign, first: Contestant, second: Contestant) -> tuple[Sum, Sum]:
    """What each side rolls against: their own rating, resisted by the other's."""
    if first.sheet and second.sheet and first.sheet.id == second.sheet.id:
        raise Refusal(f"{first.name} needs someone else to contend with.")

    def target(one: Contestant, other: Contestant) -> Sum:
        return percentile.resisted(
            one.circumstances.applied_to(campaign, one.rating), other.name, other.rating.value
        )

    return target(first, second), target(second, first)


def is_hopeless(campaign: Campaign, needed: tuple[Sum, Sum]) -> bool:
    """Whether neither side can succeed, which is a draw."""
    return not any(percentile.chance(campaign, target.value) for target in needed)


@dataclass(frozen=True)
class ContestOdds:
    """The chance that the first side wins, of a draw, and that the second wins."""

    first: Fraction
    draw: Fraction
    second: Fraction


def odds(campaign: Campaign, first: Contestant, second: Contestant) -> ContestOdds:
    """The exact odds of a contest.

    They are worked out rather than walked: with ties replayed, the ways to play a contest are past counting.
    """
    first_target, second_target = targets(campaign, first, second)
    first_odds = checks.degree_odds(campaign, first_target.value)
    second_odds = checks.degree_odds(campaign, second_target.value)

    # The first side's chance of more degrees, and of fewer, with one roll each.
    ahead = Fraction(0)
    behind = Fraction(0)
    for first_degrees, first_chance in first_odds.items():
        for second_degrees, second_chance in second_odds.items():
            if first_degrees > second_degrees:
                ahead += first_chance * second_chance
            elif first_degrees < second_degrees:
                behind += first_chance * second_chance

    # An exchange is decided at once, or after one tie, or two, up to the limit.
    tied = 1 - ahead - behind
    replays = sum(tied**ties for ties in range(campaign.number("tie_limit")))
    won = ahead * replays
    lost = behind * replays
    # Two exchanges running, or with one lost before either of them.
    wins = won**2 * (1 + 2 * lost)
    loses = lost**2 * (1 + 2 * won)
    return ContestOdds(wins, 1 - wins - loses, loses)


def resolve(campaign: Campaign, first: Contestant, second: Contestant) -> Action[Outcome[Character]]:
    """The whole contest. Its verdict is "first", "second" or "draw"."""
    pair = (first, second)
    needed = targets(campaign, first, second)
    if is_hopeless(campaign, needed):
        hopeless = message(
            "d100.contest.hopeless",
            "{first} and {second} draw: neither can succeed.",
            first=first.mention,
            second=second.mention,
        )
        return _ended(pair, [], "draw", hopeless)

    score = [0, 0]
    ties = 0
    exchanges: list[LogLine] = []
    while max(score) < TO_WIN:
        if ties == campaign.number("tie_limit"):
            drawn = message(
                "d100.contest.drawn",
                "{first} and {second} draw after {ties} ties in a row.",
                first=first.mention,
                second=second.mention,
                ties=ties,
            )
            return _ended(pair, exchanges, "draw", drawn)

        rolls = []
        for side, one, target in zip(SIDES, pair, needed, strict=True):
            title = f"{one.name}, at {score[0]}–{score[1]}"
            who = one.sheet.id if one.sheet else ""
            roll = yield from percentile.check(campaign, side, who, title, target)
            rolls.append(roll)

        if rolls[0].degrees == rolls[1].degrees:
            ties += 1
            sentence = message(
                "d100.contest.tie",
                "{first} and {second} tie an exchange.",
                first=first.mention,
                second=second.mention,
            )
        else:
            taker = 0 if rolls[0].degrees > rolls[1].degrees else 1
            score[taker] += 1
            ties = 0
            sentence = message(
                "d100.contest.exchange",
                "{who} takes an exchange: {first}–{second}.",
                who=pair[taker].mention,
                first=score[0],
                second=score[1],
            )
        arithmetic = [
            message("d100.contest.roll", "{who}: {roll}", who=one.mention, roll=roll.arithmetic)
            for one, roll in zip(pair, rolls, strict=True)
        ]
        exchanges.append(
            say(sentence, arithmetic=arithmetic, also_about=[one.person for one in _sheets(pair)])
        )

    winner = score.index(TO_WIN)
    won = message(
        "d100.contest.won",
        "{winner} wins the contest against {loser}, {won}–{lost}.",
        winner=pair[winner].mention,
        loser=pair[1 - winner].mention,
        won=TO_WIN,
        lost=min(score),
    )
    return _ended(pair, exchanges, SIDES[winner], won)


def _sheets(pair: Iterable[Contestant]) -> list[Character]:
    return [one.sheet for one in pair if one.sheet]


def _ended(
    pair: tuple[Contestant, Contestant], exchanges: list[LogLine], verdict: str, sentence: Message
) -> Outcome[Character]:
    """The outcome of a contest that is over: a line for each exchange, and then one for the whole."""
    first, second = pair
    both = message(
        "d100.contest.ratings",
        "{first} against {second}",
        first=first.rating.listed,
        second=second.rating.listed,
    )
    line = say(sentence, arithmetic=[both], tone="plain" if verdict == "draw" else "good")
    return Outcome(tuple(map(Fighter, _sheets(pair))), (*exchanges, line), (Result(verdict=verdict),))

"""The state of the Tune tab: the fight as it is, and the ways that were found to the difficulty that the GM wants."""

from dataclasses import dataclass

from cran_desktop.rules.analysis.tuning import DIFFICULTIES, Way
from cran_desktop.rules.core.formatting import counted
from cran_desktop.viewmodels.playtest.chances import (
    ChanceParts,
    chance_parts,
    death_in_words,
    draws_in_words,
    wins_in_words,
)
from cran_desktop.viewmodels.playtest.details import DetailsState, details_of_one
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.viewmodels.playtest.studies import TuningResult

_MOST_TRIED = 4
_UNCHANGED = "As it is now"


@dataclass(frozen=True)
class WayState:
    """A version of the fight with its figures. The `fit` to the target is its words and their tone."""

    title: str
    wins: str
    fit: tuple[str, str]
    chances: ChanceParts
    details: str
    in_full: str


@dataclass(frozen=True)
class TuneState:
    """The `target` in percent, with the difficulties as each one's key, label and tip, and what has been found."""

    difficulties: tuple[tuple[str, str, str], ...]
    target: int
    headline: str
    method: str
    now: WayState | None
    ways: tuple[WayState, ...]
    also_tried: str


def tune_state(model: PlaytestModel) -> TuneState:
    """Only for a model whose study is the tuning, and which has a job."""
    assert model.job
    result: TuningResult = model.job.result or TuningResult()
    middle = "the middle of the range from plain to smart tactics"
    aimed_at = middle if len(model.tactics) > 1 else f"the chance with {model.choices.tactics} tactics"
    return TuneState(
        difficulties=tuple(
            (str(chance), name.capitalize(), f"The party wins about {chance}% of the time.")
            for name, chance in DIFFICULTIES.items()
        ),
        target=model.choices.target,
        headline=_headline(result, model.choices.target / 100, model.job.running, model.job.stopped),
        method=f"It aims at {aimed_at}. Nothing changes until you apply a way, and one undo takes that back.",
        now=_way_state(model, result.now) if result.now else None,
        ways=tuple(_way_state(model, way) for way in _in_order(model, result)),
        also_tried=_also_tried(result) if model.job.running and not result.is_searched else "",
    )


def tune_details(model: PlaytestModel) -> DetailsState:
    """The details of one way, or of the fight as it is."""
    assert model.job
    result: TuningResult = model.job.result or TuningResult()
    ways = [*_in_order(model, result), *([result.now] if result.now else [])]
    return details_of_one(model, {way.words or _UNCHANGED: (way.scene, way.forecast) for way in ways})


def _in_order(model: PlaytestModel, result: TuningResult) -> list[Way]:
    """The ways that meet the aim, as they were found, and then the others from the nearest."""
    target = model.choices.target / 100
    return sorted(result.ways, key=lambda way: 0 if way.is_near(target) else abs(way.miss(target)))


def _also_tried(result: TuningResult) -> str:
    """The latest changes that are not among the ways, a line for each, to read while the search goes on."""
    shown = {way.words for way in result.ways}
    shown.add(result.trying)
    lines = [f"{words}: wins about {chance.brief}" for words, chance in result.tried if words not in shown]
    return "\n".join(reversed(lines[-_MOST_TRIED:]))


def _headline(result: TuningResult, target: float, is_running: bool, is_stopped: bool) -> str:
    if is_running:
        if result.is_searched:
            return "Checking the figures…"
        return f"Trying: {result.trying}…" if result.trying else "Playing the fight as it is…"
    near = sum(way.is_near(target) for way in result.ways)
    if near:
        return f"{counted(near, 'way')} to get there"
    if is_stopped and not result.is_searched:
        return "Stopped before a way was found"
    if result.now and result.now.is_stalemate:
        return f"This fight cannot be tuned. {draws_in_words(result.now.forecast)}"
    if result.now and result.now.is_near(target):
        return "The fight is about that already"
    if result.ways:
        return "Nothing quite gets there. Apply the nearest, and tune again"
    return "No change to these foes comes near. Try others, under What if"


def _way_state(model: PlaytestModel, way: Way) -> WayState:
    assert model.setup
    forecast = way.forecast
    target = model.choices.target / 100
    fit = ("Easier than asked" if way.miss(target) > 0 else "Harder than asked", "warn")
    details = [
        death_in_words(forecast),
        f"{forecast.pooled.mean_rounds:.1f} rounds",
        draws_in_words(forecast),
        f"from {forecast.fights:,} fights{' each' if len(forecast.tallies) > 1 else ''}",
    ]
    return WayState(
        title=way.words or _UNCHANGED,
        wins=wins_in_words(forecast),
        fit=("As asked", "good") if way.is_near(target) else fit,
        chances=chance_parts(model.setup, forecast),
        details=" · ".join(filter(None, details)),
        in_full=forecast.wins.in_full,
    )

"""The state of the two tabs that plot a chance against something varied: What if, and Side by side."""

from dataclasses import dataclass, field, replace

from cran_desktop.viewmodels.playtest.details import DetailsState, details_of_one
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.viewmodels.playtest.studies import ExperimentResult, VariantResult
from cran_desktop.viewmodels.shared.selection import Selection


@dataclass(frozen=True)
class ExperimentState:
    """The tab's two choices, and the results so far.

    Variants that lie on an axis are a `curve`, from left to right. Any others are `bars`, from the best down.
    """

    first_choice: Selection
    second_choice: Selection
    method: str
    headline: str
    curve: tuple[VariantResult, ...] = ()
    bars: tuple[VariantResult, ...] = ()
    apart: Selection = field(default_factory=Selection)  # Only of Side by side.


def what_if_state(model: PlaytestModel) -> ExperimentState:
    """The choices are whom to change, and what about them."""
    side = model.setup.own_side if model.setup else ""
    method = (
        f"{side}: the chances to win and of a death, {_basis(model)}. Nothing in the campaign is changed."
    )
    state = _with_results(model, model.what_if.subject, model.what_if.variable, method, current_is="now")
    return replace(
        state, bars=tuple(replace(one, detail=f"a death {one.a_death.brief}") for one in state.bars)
    )


def what_if_details(model: PlaytestModel, state: ExperimentState) -> DetailsState:
    """The details of one of the variants in a state: at first, of the fight as it is."""
    variable = dict(state.second_choice.options).get(state.second_choice.chosen)
    variants = {f"{variable}: {one.label}": one for one in state.curve or state.bars}
    current = next((name for name, one in variants.items() if one.current), "")
    return details_of_one(model, {name: (one.scene, one.forecast) for name, one in variants.items()}, current)


def side_by_side_state(model: PlaytestModel) -> ExperimentState:
    """The choices are what to compare, and against which."""
    choices = model.side_by_side
    method = f"The chance to win, two against two, {_basis(model)}. {choices.method}"
    state = _with_results(model, choices.comparison, choices.rival, method, current_is="the rival")
    return replace(state, apart=choices.apart)


def _basis(model: PlaytestModel) -> str:
    tactics = "from plain to smart" if len(model.tactics) > 1 else f"with {model.choices.tactics}"
    most = model.fights_a_variant
    variants = model.job.result.variants if model.job and model.job.result else ()
    least = min((one.fights for one in variants), default=most)
    if least < most:
        return f"{tactics} tactics, so far in as few as {least:,} of {most:,} fights each"
    return f"{tactics} tactics, in {most:,} fights each"


def _with_results(
    model: PlaytestModel, first: Selection, second: Selection, method: str, current_is: str
) -> ExperimentState:
    result: ExperimentResult = model.job.result if model.job and model.job.result else ExperimentResult("…")
    state = ExperimentState(first, second, method, result.conclusion or result.title)
    variants = [
        replace(one, label=f"{one.label} ({current_is})") if one.current else one for one in result.variants
    ]
    if all(one.position is not None for one in variants):
        return replace(state, curve=tuple(sorted(variants, key=lambda one: one.position or 0)))
    return replace(state, bars=tuple(sorted(variants, key=lambda one: -one.chance.share)))

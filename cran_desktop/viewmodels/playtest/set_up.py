"""The state of the Playtest screen's left side: which fight, under what assumptions, and how far the work has come."""

from dataclasses import dataclass

from cran_desktop.rules.analysis import assumptions
from cran_desktop.rules.analysis.simulator import SimulationSetup
from cran_desktop.rules.analysis.tactics import TACTICS
from cran_desktop.rules.core.text import shortened
from cran_desktop.viewmodels.playtest.screen import FIGHT_COUNTS, PlaytestModel
from cran_desktop.viewmodels.playtest.what_if import groups_of
from cran_desktop.viewmodels.shared.selection import Selection

LONGEST_LINEUP = 160
_BOTH = (
    "Each chance is a range, from plain tactics to smart ones, since nobody knows how well it will be played."
)
_STANDARD_FIGHTERS = "This tab uses standard fighters, and none of your fights."


@dataclass(frozen=True)
class SetUpState:
    """The choices that all studies share. Each of `tactics` is a key, a label and what those tactics do."""

    fight: Selection
    why_no_fight: str
    lineup: str
    tactics: tuple[tuple[str, str, str], ...]
    chosen_tactics: str
    assumptions: str
    fight_count: Selection
    asks_fight_count: bool
    not_simulated: str


@dataclass(frozen=True)
class ProgressState:
    """How far the job of the study on show has come, from 0 to 1, and the button that stops it or runs it again."""

    share: float = 0
    status: str = ""
    problem: str = ""
    go_label: str = "Run again"
    go_tip: str = "With other dice."
    why_not: str = ""


def set_up_state(model: PlaytestModel) -> SetUpState:
    choices = model.choices
    scene = model.setup.scene if model.setup and choices.study != "side by side" else None
    on_ground = (
        model.side_by_side.is_on_ground
        if choices.study == "side by side"
        else bool(scene and scene.on_ground)
    )
    told = {"both": _BOTH} | {one: assumptions.tactics_in_words(one, on_ground) for one in TACTICS}
    fight = model.offered_fights()
    why_no_fight = "" if fight.options else "Prepare a fight on the Fight screen first."
    lineup = _lineup(model.setup) if model.setup else ""
    if choices.study == "side by side":
        why_no_fight = _STANDARD_FIGHTERS
        lineup = _STANDARD_FIGHTERS
    return SetUpState(
        fight=fight,
        why_no_fight=why_no_fight,
        lineup=lineup,
        tactics=tuple((key, key.capitalize(), words) for key, words in told.items()),
        chosen_tactics=choices.tactics,
        assumptions=told[choices.tactics],
        fight_count=Selection(
            tuple((str(count), f"{count:,}") for count in FIGHT_COUNTS), str(choices.fights)
        ),
        asks_fight_count=choices.study != "tune",
        not_simulated=assumptions.not_simulated(scene)
        if scene or not on_ground
        else "Cover: the ground is open and bare.",
    )


def progress_state(model: PlaytestModel) -> ProgressState:
    job = model.job
    if job is None:
        return ProgressState(why_not="There is nothing to simulate yet.")
    if job.running:
        return ProgressState(
            job.progress, "Simulating…", go_label="Stop", go_tip="Keeps the results so far (Esc)."
        )
    if job.problem:
        return ProgressState(job.progress, "Stopped", job.problem)
    return ProgressState(job.progress, "Stopped" if job.stopped else "Done")


def _lineup(setup: SimulationSetup) -> str:
    """A line for each side, with one's own first."""
    names_by_side: dict[str, list[str]] = {}
    for group in groups_of(setup).values():
        count = len(group.members)
        names_by_side.setdefault(group.side, []).append(
            f"{count} × {group.label}" if count > 1 else group.label
        )
    lines = [f"{side}: {', '.join(names)}" for side, names in reversed(names_by_side.items())]
    return "\n".join(shortened(line, LONGEST_LINEUP) for line in lines)

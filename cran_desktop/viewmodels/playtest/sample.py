"""The state of the Sample fight tab: any one of the simulated fights, at any of its steps."""

from dataclasses import dataclass
from functools import lru_cache

from cran_desktop.rules.analysis.sample import Sample, SampleStep
from cran_desktop.rules.analysis.simulator import SimulationSetup
from cran_desktop.rules.analysis.tally import STALEMATES
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.viewmodels.playtest.playback import Playback
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.viewmodels.shared.rows import Row


@dataclass(frozen=True)
class MomentState:
    """A fight as far as one `step`, and how it will end. A row of `people` has a name, a state and what is left."""

    step: int
    last_step: int
    is_playing: bool
    on_ground: bool
    when: str
    log: tuple[StoredLogLine, ...]
    result: str
    people: tuple[Row, ...]


@dataclass(frozen=True)
class SampleState:
    """Which fight is asked for, counted from 1. The `moment` stays that of the last one until it has been played."""

    number: int
    last_number: int
    why_no_next: str
    moment: MomentState


def sample_state(model: PlaytestModel) -> SampleState:
    """Only for a model whose study is the sample."""
    assert model.setup
    number = model.choices.sample_number + 1
    last = model.choices.fights
    return SampleState(
        number=number,
        last_number=last,
        why_no_next="This is the last of the fights." if number >= last else "",
        moment=_moment(model.playback, model.setup),
    )


def _moment(playback: Playback, setup: SimulationSetup) -> MomentState:
    scene = playback.steps[playback.at].scene
    log = tuple(line for step in playback.steps[: playback.at + 1] for line in _lines_of(step))
    before = playback.steps[max(0, playback.at - 1)].scene
    return MomentState(
        step=playback.at,
        last_step=playback.last,
        is_playing=playback.is_playing,
        on_ground=scene.on_ground,
        when=f"Round {before.fight.round}" if playback.at else "The start",
        log=log,
        result=_result(playback.sample, setup.tactics) if playback.sample else "Playing the fight…",
        people=_people(scene, setup.own_side),
    )


def _result(sample: Sample, tactics: str) -> str:
    if sample.stalemate:
        return f"A draw in round {sample.last_round}, with {tactics} tactics: {STALEMATES[sample.stalemate]}"
    return f"{sample.winner} won in round {sample.last_round}, with {tactics} tactics"


@lru_cache(maxsize=2000)
def _lines_of(step: SampleStep) -> list[StoredLogLine]:
    return [StoredLogLine(line=one.line.rendered(), evening=0, round=one.round) for one in step.scene.log]


def _people(scene: Scene, own_side: str) -> tuple[Row, ...]:
    rows = []
    for one in sorted(scene.fight.combatants, key=lambda one: one.side != own_side):
        sheet = scene.sheets[one.id]
        if not sheet.is_object:
            vitals = scene.vitals(one.id)
            cells = (sheet.name, one.side, scene.word(one.id), vitals.health)
            tones = {1: "party" if one.side == own_side else "foes"}
            rows.append(Row(one.id, cells, tones=tones, muted=not scene.can_act(one.id)))
    return tuple(rows)

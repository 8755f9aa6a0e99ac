"""The state of the Sample fight tab: any one of the simulated fights, as a log."""

from dataclasses import dataclass
from functools import lru_cache

from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.viewmodels.playtest.studies import SampleFight
from cran_desktop.viewmodels.shared.rows import Row


@dataclass(frozen=True)
class EndingState:
    """One fight's log, and how it ended. A row of `people` has a name, a side, a state and the damage."""

    log: tuple[StoredLogLine, ...]
    result: str
    people: tuple[Row, ...]


@dataclass(frozen=True)
class SampleState:
    """Which fight is asked for, counted from 1. Its `ending` is None until it has been played."""

    number: int
    last_number: int
    why_no_next: str
    ending: EndingState | None


def sample_state(model: PlaytestModel) -> SampleState:
    """Only for a model whose study is the sample."""
    number = model.choices.sample_number + 1
    last = model.choices.fights
    sample: SampleFight | None = model.job.result if model.job else None
    return SampleState(
        number=number,
        last_number=last,
        why_no_next="This is the last of the fights." if number >= last else "",
        ending=_ending_of(sample, model.setup.own_side) if sample and model.setup else None,
    )


@lru_cache(maxsize=1)
def _ending_of(sample: SampleFight, own_side: str) -> EndingState:
    scene = sample.ending
    log = tuple(StoredLogLine(line=one.line.rendered(), evening=0, round=one.round) for one in scene.log)
    standing = scene.sides_standing()
    verdict = f"{standing.pop()} won" if len(standing) == 1 else "A draw"
    last_round = max((one.round for one in scene.log), default=0)

    people = []
    for one in sorted(scene.fight.combatants, key=lambda one: one.side != own_side):
        sheet = scene.sheets[one.id]
        if not sheet.is_object:
            vitals = scene.vitals(one.id)
            cells = (sheet.name, one.side, vitals.word, f"{vitals.damage}/{vitals.limit}")
            tones = {1: "party" if one.side == own_side else "foes"}
            people.append(Row(one.id, cells, tones=tones, muted=vitals.state != "active"))
    return EndingState(log, f"{verdict} in round {last_round}", tuple(people))

import json
from dataclasses import fields
from random import Random

import pytest
from pydantic_core import to_json

from cran_desktop.exchange.files.packed_log import packed, read_log
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Amount, Aside, Named, Person, message
from cran_desktop.rules.model.log import RenderedLine, StoredLogLine, say
from cran_desktop.rules.systems import SYSTEMS
from tests.benchmarks.long_log import lines_of_fights

ODD = message(
    "test.odd",
    "{who} {a} {b} {c} {d}{e}",
    who=Person("ansa", "Ansa"),
    a=1,
    b=1.0,
    c=(Named("x", "X", True, "it"), "1"),
    d=message("test.inner", "{n}", public="some", n=Amount(2.5, "ansa")),
    e=Aside("1", important=True),
)
LINES = [
    StoredLogLine(line=say(ODD, ODD, tone="gm").rendered(), evening=3, time="2026-03-14T19:30", secret=True),
    StoredLogLine(
        line=RenderedLine("Of format 1.", "3 + 4", (("ansa", "Ansa"),)), evening=1, fight="f", round=2
    ),
    StoredLogLine(line=RenderedLine("As it was once rendered.", brief="7", sentences=(ODD,)), evening=1),
]


def written(lines):
    return json.loads(to_json(packed(lines)))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_log_comes_back_as_it_was_from_half_the_room(system):
    lines = [*lines_of_fights(system, 150, Random(1)), *LINES]
    assert read_log(written(lines)) == lines
    assert len(to_json(packed(lines))) < len(to_json(lines)) / 2


def test_a_new_field_of_a_line_is_not_forgotten():
    assert " ".join(one.name for one in fields(RenderedLine)) == "text detail about tone brief sentences"
    assert (
        " ".join(one.name for one in fields(StoredLogLine))
        == "line evening time fight round secret number impact revision"
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda log: log["lines"][0].append(99), "does not fit"),
        (lambda log: log["lines"].append([0]), "does not fit"),
        (lambda log: log["sentences"][0].pop(), "does not fit"),
        (lambda log: log["people"][0].append(1), "does not fit"),
        (lambda log: log["results"].append([99, {"who": "ansa"}, None]), "does not fit"),
        (lambda log: log["results"].append([0, None, {"struck": [1], "impacts": []}]), "does not fit"),
        (lambda log: log["lines"][0].append(-1), "The log, lines, no. 1"),
        (lambda log: log["manners"].append(["loud", False]), "The log, manners"),
        (lambda log: log.pop("texts"), "texts: it is missing"),
        (lambda log: log["occasions"][0].__setitem__(0, 10**30), "impossible evening"),
        (lambda log: log["arguments"].append([0] * 200_000), "An argument in the log is too large"),
        (lambda log: log.update(lines=[[]] * 500_001), "too many lines"),
        (lambda log: log.update(pieces=["x" * 10**6] * 9, lines=log["lines"] * 200), "once unpacked"),
    ],
)
def test_a_faulty_log_is_refused_with_the_cause(spoil, cause):
    spoil(log := written(LINES))
    with pytest.raises(Refusal, match=cause):
        read_log(log)

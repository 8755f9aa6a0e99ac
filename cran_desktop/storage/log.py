"""The log's rows."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, func, insert, select

from cran_desktop.rules.journal import Selection, Written
from cran_desktop.rules.turn import Line
from cran_desktop.storage.tables import LOG

_AS_THEY_ARE = ("evening", "time", "fight", "round", "secret")
_READ = ("text", "detail", "about", "tone", *_AS_THEY_ARE, "number")
_LINES = select(*(LOG.c[name] for name in _READ)).where(~LOG.c.undone)


def append(connection: Connection, campaign: str, step: int, lines: Sequence[Written]) -> None:
    rows = [
        {
            **vars(written.line),
            **{name: getattr(written, name) for name in _AS_THEY_ARE},
            "about": json.dumps(written.line.about),
            "campaign": campaign,
            "step": step,
            "undone": False,
        }
        for written in lines
    ]
    if rows:
        connection.execute(insert(LOG), rows)


def read(connection: Connection, campaign: str, selection: Selection, last: int | None) -> list[Written]:
    query = _LINES.where(LOG.c.campaign == campaign)
    if selection.fight is not None:
        query = query.where(LOG.c.fight == selection.fight)
    if selection.evening is not None:
        query = query.where(LOG.c.evening == selection.evening)
    if selection.about:
        query = query.where(func.instr(LOG.c.about, f"[{json.dumps(selection.about)},") > 0)
    if selection.public:
        query = query.where(~LOG.c.secret)
    rows = connection.execute(query.order_by(LOG.c.number.desc()).limit(last)).all()
    return [_written(*row) for row in reversed(rows)]


@lru_cache(maxsize=1024)  # Every step reads the latest lines again.
def _written(text: str, detail: str, about: str, tone: Any, *rest: Any) -> Written:
    line = Line(text, detail, tuple(map(tuple, json.loads(about))), tone)
    return Written(line=line, **dict(zip((*_AS_THEY_ARE, "number"), rest, strict=True)))

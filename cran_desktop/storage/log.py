"""The log's rows."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, func, insert, select

from cran_desktop.rules.journal import Selection, Written
from cran_desktop.rules.turn import Line
from cran_desktop.storage.tables import LOG

_AS_THEY_ARE = ("evening", "time", "fight", "round", "secret")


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
    query = select(LOG).where(LOG.c.campaign == campaign, ~LOG.c.undone)
    if selection.fight is not None:
        query = query.where(LOG.c.fight == selection.fight)
    if selection.evening is not None:
        query = query.where(LOG.c.evening == selection.evening)
    if selection.about:
        query = query.where(func.instr(LOG.c.about, f"[{json.dumps(selection.about)},") > 0)
    if selection.public:
        query = query.where(~LOG.c.secret)
    rows = connection.execute(query.order_by(LOG.c.number.desc()).limit(last)).mappings().all()
    return [
        Written(
            line=Line(row["text"], row["detail"], tuple(map(tuple, json.loads(row["about"]))), row["tone"]),
            **{name: row[name] for name in (*_AS_THEY_ARE, "number")},
        )
        for row in reversed(rows)
    ]

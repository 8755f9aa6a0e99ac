"""The log's rows."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cran_desktop.rules.model.log import LogFilter, RenderedLine, StoredLogLine
from cran_desktop.storage.database import Database
from cran_desktop.storage.records import Row

_AS_THEY_ARE = ("evening", "time", "fight", "round")
_READ = ("text", "detail", "about", "tone", "secret", *_AS_THEY_ARE, "number")
_LINES = f"SELECT {', '.join(_READ)} FROM log WHERE NOT undone"
_NO_LIMIT = -1


def rows_of(campaign: str, step: int, lines: Sequence[StoredLogLine]) -> list[Row]:
    return [
        {
            "text": written.line.text,
            "detail": written.line.detail,
            "tone": written.line.tone,
            **{name: getattr(written, name) for name in _AS_THEY_ARE},
            "secret": written.secret,
            "about": json.dumps(written.line.about),
            "campaign": campaign,
            "step": step,
            "undone": False,
        }
        for written in lines
    ]


def read(database: Database, campaign: str, selection: LogFilter, last: int | None) -> list[StoredLogLine]:
    conditions = {
        "campaign = ?": campaign,
        "fight = ?": selection.fight,
        "evening = ?": selection.evening,
        "instr(about, ?)": f"[{json.dumps(selection.about)}," if selection.about else None,
        "secret = ?": False if selection.public else None,
    }
    asked = {condition: value for condition, value in conditions.items() if value is not None}
    query = f"{' AND '.join([_LINES, *asked])} ORDER BY number DESC LIMIT ?"
    rows = database.read(query, *asked.values(), _NO_LIMIT if last is None else last)
    return [_written(*row) for row in reversed(rows)]


@lru_cache(maxsize=1024)  # Every step reads the latest lines again.
def _written(text: str, detail: str, about: str, tone: Any, secret: int, *rest: Any) -> StoredLogLine:
    line = RenderedLine(text, detail, tuple(map(tuple, json.loads(about))), tone)
    return StoredLogLine(
        line=line, secret=bool(secret), **dict(zip((*_AS_THEY_ARE, "number"), rest, strict=True))
    )

"""Log lines to and from their rows."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy.orm import Bundle
from sqlmodel import Session, bindparam, col, delete, func, not_, select, update

from cran_desktop.exchange.adapters import adapter
from cran_desktop.rules.core.messages import Message
from cran_desktop.rules.model.impact import Impact, Revision
from cran_desktop.rules.model.log import LogFilter, People, RenderedLine, StoredLogLine, Tone, numbered_from
from cran_desktop.storage.database import add_rows, execute
from cran_desktop.storage.tables import LogRow


@dataclass(frozen=True)
class _Told:
    """What a row's `sentences` holds. With nothing but the sentences, it is just their list."""

    sentences: tuple[Message, ...] = ()
    impact: Impact | None = None
    revision: Revision | None = None


_Sentences = tuple[Message, ...]
_LAST_NUMBER = select(func.max(LogRow.number))
_OF_STEP = (col(LogRow.campaign) == bindparam("ours"), col(LogRow.step) == bindparam("at"))
_FIRST_OF_STEP = select(func.min(LogRow.number)).where(*_OF_STEP)
_MARK_STEP = update(LogRow).where(*_OF_STEP).values(undone=bindparam("mark"))
# Columns and not whole rows, which would take five times as long for the log of a long campaign.
_WORDS = (LogRow.text, LogRow.detail, LogRow.about, LogRow.tone, LogRow.brief, LogRow.sentences)
_SETTING = (LogRow.evening, LogRow.time, LogRow.fight, LogRow.round, LogRow.secret, LogRow.number)
_LINES = select(Bundle[Any]("words", *map(col, _WORDS)), Bundle[Any]("setting", *map(col, _SETTING)))


def add(session: Session, campaign: str, step: int, lines: Sequence[StoredLogLine]) -> list[StoredLogLine]:
    """Stores lines at the end of the log, and gives them back with their numbers."""
    if not lines:
        return []
    first = (execute(session, _LAST_NUMBER).scalar() or 0) + 1
    numbered = numbered_from(first, lines)
    add_rows(session, LogRow, [_row_of(campaign, step, stored) for stored in numbered])
    return numbered


def _row_of(campaign: str, step: int, stored: StoredLogLine) -> dict[str, Any]:
    line = stored.line
    return {
        "number": stored.number,
        "campaign": campaign,
        "step": step,
        "undone": False,
        "evening": stored.evening,
        "time": stored.time,
        "fight": stored.fight,
        "round": stored.round,
        "secret": stored.secret,
        "text": line.text,
        "detail": line.detail,
        "about": json.dumps(line.about),
        "tone": line.tone,
        "brief": line.brief,
        "sentences": _told_as_json(stored),
    }


def _told_as_json(stored: StoredLogLine) -> str:
    sentences = stored.line.sentences
    if stored.impact or stored.revision:
        told = _Told(sentences, stored.impact, stored.revision)
        return adapter(_Told).dump_json(told, exclude_defaults=True).decode()
    return adapter(_Sentences).dump_json(sentences, exclude_defaults=True).decode() if sentences else ""


def mark_undone(session: Session, campaign: str, step: int, undone: bool) -> int | None:
    """Hides a step's lines or shows them again, and gives the number of the first, if it has any."""
    which = {"ours": campaign, "at": step}
    first: int | None = execute(session, _FIRST_OF_STEP, which).scalar()
    if first is not None:
        execute(session, _MARK_STEP, {**which, "mark": undone})
    return first


def drop_from(session: Session, campaign: str, step: int) -> None:
    """Deletes the lines of a step and of all later ones."""
    session.exec(delete(LogRow).where(col(LogRow.campaign) == campaign, col(LogRow.step) >= step))


def read(session: Session, campaign: str, selection: LogFilter, last: int | None) -> list[StoredLogLine]:
    """The selected lines, or the `last` so many of them, oldest first."""
    query = _LINES.where(LogRow.campaign == campaign, not_(LogRow.undone))
    if selection.fight is not None:
        query = query.where(LogRow.fight == selection.fight)
    if selection.evening is not None:
        query = query.where(LogRow.evening == selection.evening)
    if selection.about:
        query = query.where(func.instr(LogRow.about, f"[{json.dumps(selection.about)},") > 0)
    if selection.public:
        query = query.where(not_(LogRow.secret))
    if selection.up_to is not None:
        query = query.where(LogRow.number <= selection.up_to)
    rows = session.exec(query.order_by(col(LogRow.number).desc()).limit(last)).all()
    return [_stored_line(words, setting) for words, setting in reversed(rows)]


def is_selected(stored: StoredLogLine, selection: LogFilter) -> bool:
    """Whether `read` would give this line."""
    return (
        selection.fight in (None, stored.fight)
        and selection.evening in (None, stored.evening)
        and (not selection.about or any(who == selection.about for who, _ in stored.line.about))
        and not (selection.public and stored.secret)
        and (selection.up_to is None or stored.number <= selection.up_to)
    )


def _stored_line(words: Any, setting: Any) -> StoredLogLine:
    evening, time, fight, round_number, secret, number = setting
    try:
        line, told = _read_words(*words)
    except ValueError:
        # Only its words can be read, and they do not say what of it the players may know.
        line = RenderedLine(words.text, words.detail)
        told = _Told()
        secret = True
    return StoredLogLine(
        line=line,
        evening=evening,
        time=time,
        fight=fight,
        round=round_number,
        secret=secret,
        number=number,
        impact=told.impact,
        revision=told.revision,
    )


@lru_cache(maxsize=1024)  # After an undo, the latest lines are read again.
def _read_words(
    text: str, detail: str, about: str, tone: str, brief: str, sentences: str
) -> tuple[RenderedLine, _Told]:
    people = adapter(People).validate_json(about)
    if sentences.startswith("{"):
        told = adapter(_Told).validate_json(sentences)
    else:
        told = _Told(adapter(_Sentences).validate_json(sentences) if sentences else ())
    return RenderedLine(
        text, detail, people, adapter(Tone).validate_python(tone), brief, told.sentences
    ), told

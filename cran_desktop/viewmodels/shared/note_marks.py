"""What Ctrl+B and the like do to a note's text."""

import re
from typing import NamedTuple

from cran_desktop.exchange.notes import MARKS, Style

_OPENING = re.compile(r"(\s*)((?:#{1,6}|[-*+>]|\d+[.)]) +)?")
_KINDS = {"heading": r"#+", "list": r"[-*+]", "numbers": r"\d+[.)]", "quote": ">"}
_SIGNS = {"heading": "#", "list": "*", "quote": ">"}


class Typed(NamedTuple):
    """A text, and the part of it that is selected."""

    text: str
    start: int
    end: int


def with_style(typed: Typed, style: Style) -> Typed:
    """Gives the selected words a style, or takes it away if they have it. Each line gets marks of its own."""
    text, start, end = typed
    mark = MARKS[style]
    if start == end and text.startswith(mark, end) and _has(text, _opening_of(text, end, mark), end, mark):
        is_empty = text.endswith(mark, 0, start)
        if not is_empty:  # At the end of what was typed in this style, the key goes on without it.
            return Typed(text, end + len(mark), end + len(mark))
    spans = _words_by_line(text, start, end) or [(start, start)]
    removes = all(_has(text, first, last, mark) for first, last in spans)
    size = len(mark)
    growth = 0
    for first, last in reversed(spans):
        if removes:
            text = text[: first - size] + text[first:last] + text[last + size :]
            growth -= size
        elif not _has(text, first, last, mark):
            text = f"{text[:first]}{mark}{text[first:last]}{mark}{text[last:]}"
            growth += size
    shift = 0 if not removes and _has(typed.text, *spans[0], mark) else (-size if removes else size)
    if start == end:
        return Typed(text, start + shift, start + shift)
    return Typed(text, spans[0][0] + shift, spans[-1][1] + 2 * growth - shift)


def _opening_of(text: str, end: int, mark: str) -> int:
    """Where the text begins that a mark at `end` would close."""
    opening = text.rfind(mark, text.rfind("\n", 0, end) + 1, end)
    return opening + len(mark) if opening >= 0 else end


def _words_by_line(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The selection in whole words, line by line, without the spaces and marks round them."""
    while start > 0 and text[start - 1].isalnum() and (start == end or text[start].isalnum()):
        start -= 1
    while end < len(text) and text[end].isalnum() and (start == end or text[end - 1].isalnum()):
        end += 1
    spans = []
    for line in re.finditer(r"(?m)^.+", text):
        opening = _OPENING.match(text, line.start(), line.end())
        first = max(start, opening.end() if opening else 0)
        selected = text[first : min(end, line.end())]
        words = selected.strip()
        if words[:1] in ("*", "~") and words[-1] == words[0]:
            words = words.strip("*~")
        if words:
            first += selected.index(words)
            spans.append((first, first + len(words)))
    return spans


def _has(text: str, first: int, last: int, mark: str) -> bool:
    """Whether the marks round a span give it that style. Three stars are both bold and italic."""
    before = first - len(text[:first].rstrip(mark[0]))
    after = len(text) - last - len(text[last:].lstrip(mark[0]))
    count = min(before, after)
    return count % 2 == 1 if len(mark) == 1 else count >= len(mark)


def with_opening(typed: Typed, kind: str) -> Typed:
    """Makes the selected lines a heading, a list, numbers or a quote, or plain lines if they are that already."""
    text, start, end = typed
    first = text.rfind("\n", 0, start) + 1
    last = f"{text}\n".index("\n", max(start, end - 1))
    lines = [_parts(line) for line in text[first:last].split("\n")]
    written = [line for line in lines if line[2]] or lines
    removes = all(re.fullmatch(_KINDS[kind], sign) for _, sign, _ in written)
    changed = []
    number = 0
    for line in lines:
        indent, _, words = line
        number += line in written
        sign = "" if removes or line not in written else f"{_SIGNS.get(kind, f'{number}.')} "
        changed.append(indent + sign + words)
    middle = "\n".join(changed)
    end_after = first + len(middle)
    return Typed(text[:first] + middle + text[last:], end_after if start == end else first, end_after)


def _parts(line: str) -> tuple[str, str, str]:
    """A line's indent, the sign that it opens with, and its words."""
    opening = _OPENING.match(line)
    assert opening
    return opening[1], (opening[2] or "").strip(), line[opening.end() :]


def with_next_item(typed: Typed) -> Typed | None:
    """Enter in a list: begins its next item, or after an empty one ends the list. None outside a list."""
    text, start, end = typed
    first = text.rfind("\n", 0, start) + 1
    indent, sign, words = _parts(text[first:start])
    if start != end or not sign or sign.startswith("#"):
        return None
    if not words:
        is_last = text[end : end + 1] in ("", "\n")
        return Typed(text[:first] + text[end:], first, first) if is_last else None
    if sign[0].isdigit():
        sign = f"{int(sign[:-1][:9]) + 1}{sign[-1]}"
    opening = f"\n{indent}{sign} "
    return Typed(text[:start] + opening + text[end:], start + len(opening), start + len(opening))

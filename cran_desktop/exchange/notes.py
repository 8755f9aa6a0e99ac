"""Notes, which are written in Markdown, as lines of styled text.

Each line is read by itself, so that a note written as plain text keeps its line breaks and its own numbering. HTML,
links and pictures are not read at all: they stay the text that was typed, and so nothing is ever fetched.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from cran_desktop.exchange.markdown import escaped

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

Style = Literal["strong", "em", "s"]  # Bold, italic and struck out, by their tags in HTML.
MARKS: dict[Style, str] = {"strong": "**", "em": "*", "s": "~~"}
DEEPEST_INDENT = 4
_MAY_HAVE_MARKS = re.compile(r"[*_~\\]|^(?:[-+#>]|\d+[.)])")
_TIMES = re.compile(r"(?<=[\w)])\*(?=[\w(])")
_SIGNS = {"*": "•", "-": "–"}


@dataclass(frozen=True)
class Run:
    """Text in one style, which begins at `start` in its line as that was typed."""

    text: str
    styles: tuple[Style, ...] = ()
    start: int = 0


@dataclass(frozen=True)
class NoteLine:
    """One line of a note. `heading` is its level from 1, if it is one, and `marker` a list's bullet or number."""

    runs: tuple[Run, ...] = ()
    heading: int = 0
    marker: str = ""
    indent: int = 0
    quoted: bool = False
    is_rule: bool = False

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def is_blank(self) -> bool:
        return not (self.runs or self.is_rule)


def note_lines(note: str) -> list[NoteLine]:
    """The lines of a note, without blank ones at its ends."""
    return [read_line(line) for line in note.strip().splitlines()]


def plain_text(note: str) -> str:
    """A note as it reads, without its marks."""
    return "\n".join(f"{line.marker} {line.text}".strip() for line in note_lines(note))


@lru_cache(maxsize=4096)
def read_line(typed: str) -> NoteLine:
    """One line. Marks with no text after them, such as a lone dash, are text."""
    body = typed.strip()
    start = len(typed) - len(typed.lstrip())
    as_typed = NoteLine((Run(body, start=start),) if body else ())
    if not _MAY_HAVE_MARKS.search(body):
        return as_typed
    tokens = _parser().parse(body)
    kinds = {token.type: token for token in tokens}
    items = [token for token in tokens if token.type == "list_item_open"]
    if tokens[0].type == "hr":
        return NoteLine(is_rule=True)
    if "inline" not in kinds or not kinds["inline"].content or len(items) > 1:
        return as_typed
    inline = kinds["inline"]
    return NoteLine(
        runs=_runs(inline.children or (), typed, max(start, typed.rfind(inline.content))),
        heading=int(kinds["heading_open"].tag[1]) if "heading_open" in kinds else 0,
        marker=items[0].info + _SIGNS.get(items[0].markup, items[0].markup) if items else "",
        indent=min(DEEPEST_INDENT, len(typed[:start].expandtabs(2)) // 2) if items else 0,
        quoted="blockquote_open" in kinds,
    )


def _runs(tokens: Iterable[Token], typed: str, start: int) -> tuple[Run, ...]:
    """The parser does not say where its tokens were, but each is the next thing in the line."""
    runs = []
    styles: list[Style] = []
    for token in tokens:
        if token.nesting > 0:
            styles += [style for style in MARKS if style == token.tag]
        elif token.nesting < 0:
            styles.pop()
        start += len(token.markup) - len(token.content) if token.markup else 0
        if token.content:
            runs.append(Run(token.content, tuple(dict.fromkeys(styles)), start))
            start += len(token.content)
    return tuple(runs)


def _times_sign(state: StateInline, silent: bool) -> bool:
    """A rule that keeps the star in "2d6*10" as text, where Markdown would begin italics."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero")
    parser.enable(["heading", "list", "blockquote", "hr", "emphasis", "strikethrough", "escape"])
    parser.disable("text_join")  # An escaped mark stays a token of its own, with its backslash.
    parser.inline.ruler.before("emphasis", "times_sign", _times_sign)
    return parser


def as_markdown(line: NoteLine, under_heading: int = 0) -> str:
    """A line as Markdown in which all but its own styles is text. Its heading goes under one of that level."""
    if line.is_rule:
        return "\n---\n"
    bullets = {sign: mark for mark, sign in _SIGNS.items()}
    opening = [
        ">" if line.quoted else "",
        "  " * line.indent + bullets.get(line.marker, line.marker),
        "#" * min(6, line.heading + under_heading) if line.heading else "",
    ]
    return " ".join(filter(None, [*opening, "".join(map(_marked, line.runs))]))


def _marked(run: Run) -> str:
    words = run.text.strip()
    if not words:
        return run.text
    marks = [MARKS[style] for style in run.styles]
    return run.text.replace(words, "".join([*marks, escaped(words), *reversed(marks)]))

"""Markdown in which users' text stays text."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from cran_desktop.rules.model.log import StoredLogLine

# Marks that count anywhere, those that count at the start of a line, and what makes "12." a numbered item.
_MARKUP = re.compile(r"([\\`*_\[\]<>&|~#]|^[-+=])|^(\d+)([.)])")


def escaped(text: str, line_break: str = "  \n") -> str:
    """The text with every mark that Markdown would act on made harmless, and without its empty lines."""
    return line_break.join(
        _MARKUP.sub(r"\2\\\1\3", line.strip()) for line in text.splitlines() if line.strip()
    )


def by_round(written: StoredLogLine) -> str:
    """The heading of a line's round, which is empty outside a fight."""
    return f"Round {written.round}" if written.round else ""


def log_as_markdown(
    title: str, lines: Iterable[StoredLogLine], heading_of: Callable[[StoredLogLine], str] = by_round
) -> str:
    """The log as a document, with a heading wherever `heading_of` gives a new one."""
    blocks = [f"# {escaped(title, ' ')}"]
    for heading, group in groupby(lines, heading_of):
        if heading:
            blocks.append(f"## {escaped(heading, ' ')}")
        blocks.append("\n".join(map(_item, group)))
    return "\n\n".join(blocks) + "\n"


def _item(written: StoredLogLine) -> str:
    line = written.line
    labels = ("**Secret:** " if written.secret else "") + ("**Note:** " if line.tone == "note" else "")
    if line.tone == "struck":
        labels += "**Corrected below:** "
    item = "- " + labels + escaped(line.text, "  \n  ")
    return f"{item}  \n  *{escaped(line.detail, ' ')}*" if line.detail.strip() else item

"""A note as HTML, in the few tags that a browser, a mail program and Qt all draw."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from cran_desktop.exchange.notes import DEEPEST_INDENT, NoteLine
from cran_desktop.exchange.printouts.html_tree import add

_INDENT_PIXELS = 24


def add_note(parent: Element, lines: Iterable[NoteLine], under_heading: int = 0) -> None:
    """Adds an element for each line. Its classes are `spaced` after a blank line, `quoted`, and `item` with `in1`…"""
    spaced = False
    for line in lines:
        if line.is_rule:
            add(parent, "hr")
        elif not line.is_blank:
            kinds = {"spaced": spaced, "quoted": line.quoted, f"item in{line.indent}": line.marker}
            tag = f"h{min(6, line.heading + under_heading)}" if line.heading else "p"
            element = add(parent, tag, kind=" ".join(kind for kind, applies in kinds.items() if applies))
            element.set("dir", "auto")
            _add_runs(element, line)
        spaced = line.is_blank


def _add_runs(element: Element, line: NoteLine) -> None:
    if line.marker:
        add(element, "span", f"{line.marker} ", "marker")
    for run in line.runs:
        innermost = element
        for tag in run.styles or ("span",):
            innermost = SubElement(innermost, tag)
        innermost.text = run.text


def as_html(lines: Iterable[NoteLine]) -> str:
    """A note as a piece of HTML. Its indents are written in, since a mail program keeps no style sheet."""
    whole = Element("div")
    add_note(whole, lines)
    for element in whole:
        for depth in range(1, DEEPEST_INDENT + 1):
            if f"in{depth}" in element.get("class", "").split():
                element.set("style", f"margin-left:{_INDENT_PIXELS * depth}px")
    return tostring(whole, encoding="unicode", method="html")

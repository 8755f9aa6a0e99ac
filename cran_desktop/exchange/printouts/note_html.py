"""A note as HTML, in the few tags that a browser, a mail program and Qt all draw."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from cran_desktop.exchange.notes import NoteLine
from cran_desktop.exchange.printouts.html_tree import add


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

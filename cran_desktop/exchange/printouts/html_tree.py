"""Builds a web page as a tree, so that whatever users wrote is only ever text."""

from xml.etree.ElementTree import Element, SubElement


def add(parent: Element, tag: str, text: str = "", kind: str = "") -> Element:
    """Adds an element of the class `kind`, and returns it."""
    child = SubElement(parent, tag, {"class": kind} if kind else {})
    child.text = text
    return child


def add_written(parent: Element, tag: str, text: str, kind: str = "") -> None:
    """Adds text that a user may have written, in whichever direction its script runs. No text adds nothing."""
    if text:
        add(parent, tag, text, kind).set("dir", "auto")

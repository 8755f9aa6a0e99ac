"""The pages of the manual, and finding the right one."""

import re
from functools import cache

from cran_desktop.rules.core.text import matches
from cran_desktop.runtime.paths import RESOURCES

MANUAL = RESOURCES / "manual"
CONTENTS = "README.md"


def page_text(name: str) -> str:
    """A page's Markdown."""
    return (MANUAL / name).read_text(encoding="utf-8")


@cache
def pages() -> dict[str, str]:
    """Each page's file and title, in the order of the contents."""
    links = re.findall(r"\[([^\]]+)\]\(([\w-]+\.md)\)", page_text(CONTENTS))
    return {CONTENTS: "Contents", **{name: title for title, name in links}}


def pages_with(words: str) -> dict[str, str]:
    """Those of the `pages` that have all the words."""
    return {name: title for name, title in pages().items() if matches(words, page_text(name))}


def page_for_screen(system: str, screen: str) -> str:
    """The page about a screen: the rule system's own, or the one for all, or else the contents."""
    names = (f"{system}-{screen}.md", f"{screen}.md")
    return next((name for name in names if name in pages()), CONTENTS)

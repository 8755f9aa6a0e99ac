"""Reading a PDF back, and a character who tries a printer's patience."""

from dataclasses import replace

from pypdf import PdfReader

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.rules.d100.character.sheet import Practice
from cran_desktop.rules.systems import SYSTEMS

# Each takes two lines or more in its column.
SKILLS = [
    f"Lore{n:02} of the drowned cities and their many forgotten harbour kings end{n:02}" for n in range(60)
]
NOTES = [
    f"Note{n:03}: " + "zażółć gęślą jaźń, съешь ещё булок, 李明的笔记, " * 4 + "done." for n in range(80)
]


def pages_in(path):
    """Each page's text, with single spaces between its words."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def size_in(path):
    box = PdfReader(path).pages[0].mediabox
    return round(box.width), round(box.height)


def scholar(system_key, name):
    """A campaign, and its character with 60 skills and three pages of notes."""
    system = SYSTEMS[system_key]
    skills = [system.entry_type("skill")(id=f"lore-{n}", name=one) for n, one in enumerate(SKILLS)]
    sheet = system.sheet_type(id="scholar", name=name, notes="\n".join(NOTES), finished=True)
    if system_key == "cran":
        sheet = replace(sheet, skills={one.id: 3 for one in skills})
    else:
        sheet = replace(sheet, practice=tuple(Practice(skill=one.id, points=5) for one in skills))
    return starter_campaign(system).with_entries(skills), sheet

"""A body's location as a phrase in a cell, such as "left hand (hand, part of left arm, for holding, DR +1)"."""

from typing import get_args

from cran_desktop.exchange.spreadsheets.names import Names, choose
from cran_desktop.exchange.spreadsheets.phrases import AMOUNT, Phrase, guarded, match_phrase, read_amount
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.cran.body import BodyLocation, Part, Use

_NAME = r'".+?"|[^,()]+?'
_FORM = (
    rf"(?P<name>{_NAME}) ?\((?P<part>\w+)(?:, part of (?P<parent>{_NAME}))?(?:, for (?P<use>\w+))?"
    rf"(?:, (?P<share>[0-9]{{1,9}}) ?%)?(?:, aim (?P<aim>{AMOUNT}))?(?:, DR (?P<dr>{AMOUNT}))?\)"
)
_EXAMPLE = "“head (head)” or “left claw (hand, part of left arm, for holding, 20%, aim −5, DR +1)”"


def _write(location: BodyLocation, _: Names) -> str:
    facts: list[str] = [location.part]
    if location.parent:
        facts.append(f"part of {guarded(location.parent)}")
    if location.use != "nothing":
        facts.append(f"for {location.use}")
    if location.share:
        facts.append(f"{location.share}%")
    if location.aim is not None:
        facts.append(f"aim {signed(location.aim)}")
    if location.dr:
        facts.append(f"DR {signed(location.dr)}")
    return f"{guarded(location.name)} ({', '.join(facts)})"


def _read(text: str, _: Names) -> BodyLocation:
    found = match_phrase(text, _EXAMPLE, _FORM)
    return BodyLocation(
        name=found["name"].strip('"'),
        part=choose(found["part"], {one: one for one in get_args(Part)}),
        parent=(found["parent"] or "").strip('"'),
        use=choose(found["use"] or "nothing", {one: one for one in get_args(Use)}),
        share=int(found["share"]) if found["share"] else None,
        aim=read_amount(found["aim"]) if found["aim"] else None,
        dr=read_amount(found["dr"] or "0"),
    )


LOCATION_PHRASE = Phrase(_write, _read)

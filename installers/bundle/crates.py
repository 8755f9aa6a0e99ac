"""The Rust crates that are compiled into a wheel, as its software bill of materials lists them."""

import json
from importlib.metadata import Distribution
from pathlib import Path
from typing import Any

from installers.shell import Failure

# A wheel names its crates' licences, and has none of their texts. Each file here is called by its SPDX id.
STANDARD_TEXTS = Path(__file__).parent / "licences" / "standard"

_INTRODUCTION = """\
It is written in Rust, and includes Rust's standard library (MIT OR Apache-2.0;
copyright The Rust Project Contributors) and these crates. Each is copyright
its authors. The licences that they are used under are at the end of this file.
"""


def crates_in(package: Distribution) -> str:
    """A list of the wheel's crates, with their licences and authors. Empty if it has none."""
    credits = []
    for file in package.files or []:
        if file.parent.name == "sboms" and file.name.endswith(".cyclonedx.json"):
            components = json.loads(file.read_text("utf-8"))["components"]
            # Those that are "excluded" only help to build it.
            credits += [_credit(crate) for crate in components if crate.get("scope") != "excluded"]
    return "\n".join(["", _INTRODUCTION, *credits]) if credits else ""


def _credit(crate: dict[str, Any]) -> str:
    """One crate's lines in the list. Raises `Failure` unless the notices have the text of its licence."""
    name = f"{crate['name']} {crate['version']}"
    licence = " AND ".join(one.get("expression") or one["license"]["id"] for one in crate["licenses"])
    for required in licence.split(" AND "):
        choices = [choice.strip("() ") for choice in required.split(" OR ")]
        if not any((STANDARD_TEXTS / f"{choice}.txt").exists() for choice in choices):
            raise Failure(f"{name} is under {licence}. Add the text of {choices[0]} to {STANDARD_TEXTS}.")
    authors = crate.get("author") or f"The authors of {crate['name']}"
    return f"{name} ({licence})\n  {authors}"

"""How a very long log is searched, exported and opened: `python -m tests.benchmarks.long_log [--lines N]`.

A few thousand lines are played, and then told again with other foes, fights and arithmetic, so that they do not
pack better than a real log would. The exit status is 1 if the pack is refused or its log differs.
"""

import argparse
import re
import sys
import time
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import sqlmodel  # noqa: F401 (before PySide, as in the launcher)
from PySide6.QtCore import QCoreApplication

from cran_desktop.exchange.adapters import adapter
from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.pack import write_whole_campaign
from cran_desktop.exchange.files.starters import starter_campaign, starter_records
from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.log import StoredLogLine, note
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.shell.text_search import TextSearch
from cran_desktop.viewmodels.workspace import Workspace
from tests.played_fights import after_a_turn, is_decided, prepared

PLAYED = 2000
LONGEST_FIGHT = 100  # Turns.


def _endless_lines(system, random):
    sheets = [
        one for one in starter_records(system, new_id) if one.shelf == "character" and not one.is_object
    ]
    party = [one for one in sheets if one.role == "party"]
    foes = [one for one in sheets if one.role == "foe"]
    while True:
        scene = turn_order.start(prepared(system, starter_campaign(system), party, random.choices(foes, k=5)))
        for turn in range(LONGEST_FIGHT):
            for said in scene.log:
                when = f"2026-03-14T{19 + turn // 60}:{turn % 60:02}"
                yield StoredLogLine(
                    line=said.line.rendered(), evening=1, time=when, fight=scene.fight.id, round=said.round
                )
            if is_decided(scene):
                break
            scene = after_a_turn(scene, random)


def lines_of_fights(system, count, random):
    """That many lines of the starter's party fighting its foes, a turn a minute."""
    return list(islice(_endless_lines(system, random), count))


def _told_again(played, number):
    """The lines with other ids for their fights and foes, and arithmetic that no earlier telling has."""
    lines = adapter(list[StoredLogLine])
    text = re.sub(rb'"[0-9a-f]{3}([0-9a-f]{13})"', b'"%03x\\1"' % number, lines.dump_json(played))

    def shifted(arithmetic):
        return re.sub("[0-9]+", lambda digits: str(int(digits[0]) + 20 * number), arithmetic)

    for one in lines.validate_json(text):
        line = replace(one.line, detail=shifted(one.line.detail), brief=shifted(one.line.brief))
        yield replace(one, evening=number + 1, line=line)


def _searched(app, search, query):
    """Milliseconds of CPU: until the first passage is found, until the search ends, and of its longest slice."""
    start = last = time.process_time()
    first = None
    longest = 0
    search.search(query)
    while search.busy:
        app.processEvents()
        now = time.process_time()
        longest = max(longest, now - last)
        last = now
        if first is None and search.found:
            first = now
    return [round(1000 * seconds) for seconds in ((first or last) - start, last - start, longest)]


def measure_search(folder, system, lines):
    """Prints how long Find anything takes. The rarest word is in the oldest line, so that all must be read."""
    app = QCoreApplication([])
    oldest = replace(lines[0], line=note("Éowyn owes the ferryman.").rendered())
    info, *content = starter_records(system, new_id)
    with closing(Library(Path(folder, "library.sqlite"))) as library:
        library.add_campaign(info, content, [oldest, *lines[1:]])
        size = library.path.stat().st_size
        workspace = Workspace(library, info)
        cases = [
            ("A common word, at the first search", "hits"),
            ("A word in the oldest line alone, at the first search", "EOWYN"),
            ("The same again", "EOWYN"),
            ("Common words that no line has together", "hits misses begins"),
        ]
        for title, query in cases:
            search = TextSearch(workspace)
            first, whole, longest = _searched(app, search, query)
            print(
                f"{title}: {len(search.found)} found, the first in {first} ms, all in {whole}; longest slice {longest}"
            )
        growth = library.path.stat().st_size - size
        kept = sum(
            sys.getsizeof(page.words) + sys.getsizeof(page.numbers) for page in workspace.log_search.pages()
        )
        print(f"Library {size / 1e6:.0f} MB, {growth} bytes more; in memory {kept / 1e6:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=200_000)
    parser.add_argument("--system", choices=SYSTEMS, default="cran")
    arguments = parser.parse_args()
    system = SYSTEMS[arguments.system]
    played = lines_of_fights(system, min(PLAYED, arguments.lines), Random(1))
    lines = [one for number in range(arguments.lines // len(played)) for one in _told_again(played, number)]
    with TemporaryDirectory() as folder:
        measure_search(folder, system, lines)
        path = Path(folder, "long.cranpack")
        start = time.process_time()
        try:
            write_whole_campaign(path, starter_campaign(system), [], lines, 0)
        except Refusal as refusal:
            return str(refusal)
        written = time.process_time()
        opened = read_any(path).lines
        seconds = time.process_time() - written
        content = path.read_bytes()
    print(f"{len(lines):,} lines: {len(content) / 1e6:.1f} MB, {sum(map(content.count, b',[{')):,} values")
    print(f"Written in {written - start:.1f} s of CPU, and opened in {seconds:.1f} s")
    return opened != lines


if __name__ == "__main__":
    sys.exit(main())

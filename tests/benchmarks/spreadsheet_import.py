"""Times an import of 10,000 weapons in the window: `python -m tests.benchmarks.spreadsheet_import [ROWS]`.

Each time runs from choosing the file, through the preview and the commit, to the list drawn with its new rows.
The target is 5 s.
"""

import csv
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from openpyxl import Workbook
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.shell.window import MainWindow
from tests.exchange.spreadsheets.tables import ods_row, write_ods
from tests.gestures import click, opened
from tests.views.screens.campaign.campaign_gestures import settle, turn_to

HEADINGS = ["Name", "Damage", "Min ST", "Max damage", "HP", "Speed", "Max range", "Weight", "Notes"]


def weapons(count, seed):
    pick = Random(seed).randint
    return [HEADINGS] + [
        [
            *(f"Weapon {number}", f"{pick(1, 3)}D{2 * pick(2, 6)} + {pick(1, 5)}"),
            *(pick(5, 16), pick(6, 20), pick(2, 20), pick(1, 3), pick(0, 300), f"{pick(10, 999) / 100} kg"),
            f"Made by smith {pick(1, 10**6)}, and sold in the market",
        ]
        for number in range(count)
    ]


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def write_xlsx(path, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def measure(window, title, path, count):
    turn_to(window, "Weapons")
    before, start, start_cpu = window.workspace.campaign.entries, perf_counter(), process_time()
    window.current_screen.spreadsheets.preview(path)
    settle(window)
    previewed = perf_counter()
    click(opened(window), "Import")
    settle(window)
    window.repaint()
    seconds, cpu = perf_counter() - start, process_time() - start_cpu
    assert sum(one != before.get(key) for key, one in window.workspace.campaign.entries.items()) == count
    print(f"{title:<16} {seconds:5.2f} s, of which the preview {previewed - start:.2f} s; CPU {cpu:.2f} s")


def main(folder, count):
    campaigns = Campaigns(Library(folder / "library.sqlite"))
    window = MainWindow(campaigns, Preferences(QSettings(f"{folder}/ini", QSettings.Format.IniFormat)))
    window.resize(1366, 740)
    window.show()
    rows = weapons(count, seed=1)
    print(f"{count:,} rows of {len(HEADINGS)} columns")
    for path in (
        write_csv(folder / "new.csv", rows),
        write_xlsx(folder / "new.xlsx", rows),
        write_ods(folder / "new.ods", "".join(ods_row(*row) for row in rows)),
    ):
        campaigns.start(CRAN_SYSTEM)
        measure(window, f"Adding, {path.suffix[1:].upper()}", path, count)
    measure(window, "Updating, XLSX", write_xlsx(folder / "changed.xlsx", weapons(count, seed=2)), count)
    campaigns.library.close()


if __name__ == "__main__":
    app = QApplication([])
    with TemporaryDirectory() as temporary:
        main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 10_000)

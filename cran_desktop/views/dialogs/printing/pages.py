"""Pouring a document's strips on to pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from cran_desktop.exchange.interface.document import Beside, Columns, Document, Prose, Section, Table, Tiles
from cran_desktop.rules.core.text import shortened
from cran_desktop.views.dialogs.printing.sections import TILE_GAP, heading, masthead, strips_of
from cran_desktop.views.dialogs.printing.tables import PENCIL_HEIGHT
from cran_desktop.views.shared.paper.ink import PAPER, SMALL, Strip, layered, rule, stacked, text

MARGIN = 36
FOOT = 14
SECTION_GAP = 9
COLUMN_GAP = 16
FEWEST_RULED_LINES = 2
LEAST_BEFORE_A_BREAK = 40
MOST_PAGES_TO_SHRINK = 4
# A document is set at the largest of its scales that takes the fewest pages.
SHEET_SCALES = (1, 0.96, 0.92)
ONE_PAGE_SCALES = (1.15, 1.1, 1.05, *SHEET_SCALES, 0.88, 0.84, 0.8, 0.76, 0.72)


@dataclass(frozen=True)
class PrintedPage:
    """A page that is laid out: its `body`, which is shrunk by `scale`, and its `foot`."""

    size: QSizeF
    scale: float
    body: Strip
    foot: Strip

    def paint(self, painter: QPainter, width: float) -> None:
        """Paints the page from the painter's origin, `width` of its units wide."""
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(width / self.size.width(), width / self.size.width())
        painter.translate(MARGIN, MARGIN)
        painter.save()
        painter.scale(self.scale, self.scale)
        self.body.paint(painter)
        painter.restore()
        self.foot.paint(painter)
        painter.restore()


class _Point(NamedTuple):
    page: int
    y: float


def _runs(strips: Sequence[Strip]) -> list[Strip]:
    """Strips that keep together, each run as one."""
    runs: list[Strip] = []
    run: list[Strip] = []
    for strip in strips:
        run.append(strip)
        if not strip.keep:
            whole = stacked([replace(run[0], gap=0), *run[1:]])
            runs.append(replace(run[0], height=whole.height, marks=whole.marks))
            run = []
    return runs


def _fill(runs: Sequence[Strip], first: int, count: int, height: float) -> list[range]:
    """Which runs go in each of so many columns."""
    columns = []
    for _ in range(count):
        end = first
        used = 0.0
        while end < len(runs):
            run = runs[end]
            used += run.height
            if end > first:
                used += run.gap
            elif run.header:
                used += run.header.height
            if used > height:
                break
            end += 1
        columns.append(range(first, end))
        first = end
    return columns


def _balanced(runs: Sequence[Strip], first: int, count: int, height: float) -> list[range]:
    """As `_fill`, but what ends on this page is shared evenly between the columns."""
    low = 0.0
    while height - low > 0.5:
        middle = (low + height) / 2
        if _fill(runs, first, count, middle)[-1].stop == len(runs):
            height = middle
        else:
            low = middle
    return _fill(runs, first, count, height)


class _Layout:
    """A document's strips, placed on `pages` of one size."""

    def __init__(self, document: Document, width: float, height: float) -> None:
        self._height = height
        self.pages = [[masthead(document, width)]]
        point = _Point(0, self.pages[0][0].height)
        for block in document.blocks:
            if isinstance(block, Beside):
                point = self._beside(block, point, (width - COLUMN_GAP) / 2)
            elif isinstance(block, Columns):
                point = self._columns(block, point, (width - COLUMN_GAP) / 2)
            else:
                point = self._section(block, point, 0, width)
                if isinstance(block, Prose) and block.ruled:
                    self._rule(block, point, 0, width, height)

    def _put(self, strip: Strip, point: _Point, x: float) -> _Point:
        self.pages += [[] for _ in range(point.page + 1 - len(self.pages))]
        self.pages[point.page].append(strip.at(x, point.y))
        return _Point(point.page, point.y + strip.height)

    def _rule(self, prose: Prose, point: _Point, x: float, width: float, bottom: float) -> None:
        head = heading(prose, width).at(0, SECTION_GAP) if prose.is_empty else Strip(0)
        count = int((bottom - point.y - head.height) // PENCIL_HEIGHT)
        if count >= FEWEST_RULED_LINES:
            self._put(stacked([head, *[rule(width).at(0, PENCIL_HEIGHT)] * count]), point, x)

    def _beside(self, block: Beside, point: _Point, half: float) -> _Point:
        sides = {0.0: block.left, half + COLUMN_GAP: block.right}
        first = (run for sections in sides.values() for run in _with_headings(sections, half, 0)[:1])
        if point.y + SECTION_GAP + max(run.height for run in first) > self._height:
            point = _Point(point.page + 1, 0)
        ends = dict.fromkeys(sides, point)
        for x, sections in sides.items():
            for section in sections:
                ends[x] = self._section(section, ends[x], x, half)
        lowest = max(ends.values())
        x = min(ends, key=ends.__getitem__)
        bottom = lowest.y if lowest.page == ends[x].page else self._height
        self._rule(Prose(block.filler), ends[x], x, half, bottom)
        return lowest

    def _columns(self, block: Columns, point: _Point, half: float) -> _Point:
        runs = _with_headings(block.sections, half, self._height / 3)
        if not runs:
            return point
        return self._pour(runs, _below(point, SECTION_GAP), [0, half + COLUMN_GAP], Strip(0), Strip(0))

    def _section(self, section: Section, point: _Point, x: float, width: float) -> _Point:
        count = section.across if isinstance(section, Table) else 1
        pitch = (width + COLUMN_GAP) / count
        if not (runs := _runs(strips_of(section, pitch - COLUMN_GAP))):
            return point
        start = _below(point, TILE_GAP if isinstance(section, Tiles) and not section.strong else SECTION_GAP)
        title, continued = (heading(section, width, again).at(x) for again in (False, True))
        return self._pour(runs, start, [x + index * pitch for index in range(count)], title, continued)

    def _pour(
        self, runs: Sequence[Strip], point: _Point, lefts: Sequence[float], title: Strip, continued: Strip
    ) -> _Point:
        """Puts the runs in columns, page after page. The title goes only on a page that takes a few of them."""
        done = 0
        while True:
            columns = _balanced(runs, done, len(lefts), self._height - point.y - title.height)
            if not columns[0] and not point.y:
                columns = [range(done, done + 1)]  # No page is tall enough, so another would not help.
            is_last = all(run.spare for run in runs[columns[-1].stop :])
            taken = sum(runs[index].height for index in columns[0])
            if columns[0] and (is_last or not point.y or taken >= LEAST_BEFORE_A_BREAK):
                top = self._put(title, point, 0)
                title = continued
                done = columns[-1].stop
                filled = ((x, runs[one.start : one.stop]) for x, one in zip(lefts, columns, strict=False))
                end = max(self._put(_column(column), top, x) for x, column in filled if column)
                if is_last:
                    return end
            point = _Point(point.page + 1, 0)


def _below(point: _Point, gap: float) -> _Point:
    return _Point(point.page, point.y + gap if point.y else 0)


def _column(runs: Sequence[Strip]) -> Strip:
    return stacked([runs[0].header or Strip(0), replace(runs[0], gap=0), *runs[1:]])


def _with_headings(sections: Sequence[Section], width: float, whole_up_to: float) -> list[Strip]:
    """The sections as one stream of runs. A short one stays whole, with any untitled ones that follow it."""
    topics: list[list[Strip]] = []
    for section in sections:
        if own := _runs(strips_of(section, width)):
            opening = stacked([heading(section, width), _column(own[:1])])
            if section.title or not topics:
                topics.append([])
            topics[-1] += [replace(opening, gap=SECTION_GAP if section.title else 4), *own[1:]]
    wholes = (replace(_column(topic), gap=SECTION_GAP) for topic in topics)
    return [
        run
        for topic, whole in zip(topics, wholes, strict=True)
        for run in ([whole] if whole.height <= whole_up_to else topic)
    ]


def _foot(document: Document, number: int, count: int, width: float, top: float) -> Strip:
    name = shortened(document.title, 45)
    page = " · ".join(filter(None, [name, f"page {number} of {count}"]))
    words = layered(
        text(page, SMALL.fitted(page, width / 2, 4), width / 2, "right").at(width / 2),
        text(document.credit, SMALL, width / 2),
    )
    return stacked([rule(width, PAPER.outline), words.at(0, 2)]).at(0, top)


def pages_of(document: Document, size: QSizeF) -> list[PrintedPage]:
    """The document on pages of that size in points, at the largest scale that takes the fewest."""
    width = size.width() - 2 * MARGIN
    height = size.height() - 2 * MARGIN - FOOT

    tried = []
    for scale in ONE_PAGE_SCALES if document.one_page else SHEET_SCALES:
        tried.append((scale, _Layout(document, width / scale, height / scale).pages))
        if not 1 < len(tried[-1][1]) <= MOST_PAGES_TO_SHRINK:
            break
    scale, pages = min(tried, key=lambda one: len(one[1]))
    return [
        PrintedPage(
            size, scale, layered(*strips), _foot(document, number, len(pages), width, height + FOOT / 2)
        )
        for number, strips in enumerate(pages, 1)
    ]

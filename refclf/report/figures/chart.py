"""Laying charts out as a figure: panels, axes, a legend beneath them and a note beneath that."""

from collections.abc import Sequence
from typing import NamedTuple, Optional

from ...data.output import Path, write_text
from ...errors import InputError
from .axes import Axis, Frame, Limits, Scale, Tick, limits_of, ticks_of
from .marks import Labelled, Mark, Text, extent, stills, swatch
from .style import STYLE_SHEET
from .svg import (
    FONT_SIZE,
    LINE_HEIGHT,
    element,
    escaped,
    lettering,
    path_data,
    shortened,
    text_width,
    wrapped,
)

# Every figure is this wide, so that its lettering is still 10 pixels high on a phone.
WIDTH = 460.0
_ENLARGEMENT = 1.2  # where there is room
_EDGE = 8.0
LONGEST_TICK = 170.0
_MOST_LEGEND_ENTRIES = 24


class Chart(NamedTuple):
    """Marks on a pair of axes, drawn in order.

    `equal` makes a unit as long on y as on x. `height` is that of the plotting area, in pixels of a figure
    460 wide. `bare` leaves out the frame, the ticks and the grid, for a diagram.
    """

    marks: Sequence[Mark]
    x: Axis = Axis()
    y: Axis = Axis()
    title: str = ""
    equal: bool = False
    height: Optional[float] = None
    bare: bool = False
    grid: bool = True
    note: str = ""  # joins the figure's own


class Figure(NamedTuple):
    """A finished picture. A notebook shows it, and `svg` can be put straight into a web page."""

    svg: str
    title: str
    description: str

    def save(self, path: Path) -> None:
        write_text(path, self.svg)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Figure: {self.title}>"


def draw(*charts: Chart, title: str = "", description: str = "", note: str = "", columns: int = 2) -> Figure:
    """One chart, or several as panels in `columns` that share a legend.

    The title and the description are for screen readers. The note is printed at the foot.
    """
    if not charts or columns < 1:
        raise InputError("There is nothing to draw. Give at least one chart and one column.")
    columns = min(columns, len(charts))
    width = (WIDTH - _EDGE) / columns
    parts, top = [], _EDGE
    for first in range(0, len(charts), columns):
        row = charts[first : first + columns]
        title_lines = max(len(_title(chart, width)) for chart in row)
        panels = [_panel(chart, _EDGE + k * width, top, width, title_lines) for k, chart in enumerate(row)]
        parts += [markup for markup, _ in panels]
        top = max(bottom for _, bottom in panels) + _EDGE
    legend, top = _legend([mark for chart in charts for mark in chart.marks], top)
    parts.append(legend)
    note = " ".join(dict.fromkeys(filter(None, [*(chart.note for chart in charts), note])))
    for line in wrapped(note, WIDTH - 2 * _EDGE):
        parts.append(lettering(line, (WIDTH / 2, top + LINE_HEIGHT / 2), "middle", opacity=0.75))
        top += LINE_HEIGHT
    title = title or charts[0].title or "Chart"
    description = f"{description} {note}".strip()
    return Figure(_document(parts, round(top + _EDGE / 2), title, description), title, description)


def _document(parts: list[str], height: int, title: str, description: str) -> str:
    head = [element("title", escaped(title)), element("desc", escaped(description))]
    content = "\n".join(["", *head, element("style", STYLE_SHEET), *filter(None, parts), ""])
    markup = element(
        "svg",
        content,
        xmlns="http://www.w3.org/2000/svg",
        class_="refclf",
        role="img",
        viewBox=f"0 0 {WIDTH:g} {height}",
        width=WIDTH * _ENLARGEMENT,
        height=height * _ENLARGEMENT,
        font_family="Helvetica,Arial,sans-serif",
        font_size=FONT_SIZE,
        fill="currentColor",
        stroke_linejoin="round",
    )
    return markup + "\n"


def _title(chart: Chart, width: float) -> list[str]:
    return wrapped(chart.title, (width - _EDGE) / 1.1)[:3]  # bold type is wider


def _panel(chart: Chart, left: float, top: float, width: float, title_lines: int) -> tuple[str, float]:
    """The markup of one chart, and how far down it reaches."""
    frame = _frame(chart, left, top + title_lines * LINE_HEIGHT + 6, width)
    (x0, y0), (x1, y1) = frame.box

    def centred(text: str, y: float, weight: Optional[str] = None) -> str:
        half = text_width(text) * (0.55 if weight else 0.5)
        return lettering(
            text, (min((x0 + x1) / 2, left + width - _EDGE - half), y), "middle", font_weight=weight
        )

    parts = [
        centred(line, top + (k + 0.4) * LINE_HEIGHT, "bold") for k, line in enumerate(_title(chart, width))
    ]
    bottom = y1
    if not chart.bare:
        parts.append(_axes(chart, frame, left, left + width))
        bottom += LINE_HEIGHT + 3
    parts += [mark.svg(frame) for mark in chart.marks]
    if chart.x.label:
        parts.append(centred(shortened(chart.x.label, width - _EDGE), bottom + LINE_HEIGHT / 2 + 2))
        bottom += LINE_HEIGHT + 2
    if chart.y.label:
        x = x0 - _gutter(chart, frame.y) + LINE_HEIGHT / 2 - 2
        name = lettering(shortened(chart.y.label, y1 - y0 + 24), (-(y0 + y1) / 2, x), "middle")
        parts.append(element("g", name, transform="rotate(-90)"))
    return "\n".join(filter(None, parts)), bottom


def _frame(chart: Chart, left: float, top: float, width: float) -> Frame:
    points = [point for mark in stills(chart.marks) for point in extent(mark)]
    xs, ys = (limits_of(axis, [point[k] for point in points]) for k, axis in enumerate((chart.x, chart.y)))
    height = chart.height or (0.8 * width if chart.equal else max(0.64 * width, 160.0))
    if chart.equal:
        xs, ys = _widened(xs, (ys[1] - ys[0]) / 3), _widened(ys, (xs[1] - xs[0]) / 4)
    gutter = _gutter(chart, Scale(*ys, top + height, top, chart.y.log))
    across = room = width - gutter - _EDGE - 4
    if chart.equal:
        shape = (ys[1] - ys[0]) / (xs[1] - xs[0])
        across = min(room, height / shape)
        height = across * shape
    start = left + gutter + (room - across) / 2
    return Frame(Scale(*xs, start, start + across, chart.x.log), Scale(*ys, top + height, top, chart.y.log))


def _widened(limits: Limits, span: float) -> Limits:
    """Limits at least `span` apart, so that equal units do not leave a sliver."""
    lack = max(span - (limits[1] - limits[0]), 0.0)
    return limits[0] - lack / 2, limits[1] + lack / 2


def _y_ticks(chart: Chart, scale: Scale) -> list[Tick]:
    ticks = ticks_of(chart.y, (scale.low, scale.high), scale.start - scale.end, across=False)
    return [] if chart.bare else [(value, shortened(label, LONGEST_TICK)) for value, label in ticks]


def _gutter(chart: Chart, scale: Scale) -> float:
    """The room that the y axis takes, to the left of the frame."""
    widest = max((text_width(label) + 7 for _, label in _y_ticks(chart, scale)), default=0.0)
    return widest + (LINE_HEIGHT + 2 if chart.y.label else 0)


def _axes(chart: Chart, frame: Frame, left: float, right: float) -> str:
    (x0, y0), (x1, y1) = frame.box
    x_ticks = ticks_of(chart.x, (frame.x.low, frame.x.high), x1 - x0, across=True)
    xs = [(frame.x.pixel(value), label) for value, label in x_ticks]
    ys = [(frame.y.pixel(value), label) for value, label in _y_ticks(chart, frame.y)]
    parts = []
    if chart.grid:
        grid = [[(x, y0), (x, y1)] for x, _ in xs] + [[(x0, y), (x1, y)] for y, _ in ys]
        parts.append(element("path", d=path_data(grid), stroke="currentColor", opacity=0.1))
    ticks = [[(x, y1), (x, y1 + 4)] for x, _ in xs] + [[(x0, y), (x0 - 4, y)] for y, _ in ys]
    outline = path_data([[(x0, y0), (x1, y0), (x1, y1), (x0, y1)]], closed=True) + path_data(ticks)
    parts.append(element("path", class_="frame", d=outline, fill="none", stroke="currentColor", opacity=0.45))
    room = min((abs(b - a) for (a, _), (b, _) in zip(xs, xs[1:])), default=x1 - x0) - 3
    for x, label in xs:
        label = shortened(label, room)
        half = text_width(label) / 2
        parts.append(
            lettering(label, (max(min(x, right - half), left + half), y1 + 13), "middle", class_="x")
        )
    parts += [lettering(label, (x0 - 7, y), "end", class_="y") for y, label in ys]
    return "\n".join(parts)


def _legend(marks: Sequence[Mark], top: float) -> tuple[str, float]:
    """Entries flow in centred rows under the charts, where they cannot cover anything."""
    labelled = [mark for mark in stills(marks) if not isinstance(mark, Text) and mark.label]
    entries = list({(mark.label, mark.color): mark for mark in labelled}.values())
    rows: list[list[tuple[str, float, Labelled]]] = []
    for mark in entries[:_MOST_LEGEND_ENTRIES]:
        label = shortened(mark.label, 300)
        width = 29 + text_width(label) + 10
        if not rows or sum(taken for _, taken, _ in rows[-1]) + width > WIDTH - _EDGE:
            rows.append([])
        rows[-1].append((label, round(width), mark))
    parts = []
    for row in rows:
        x, y = (WIDTH + 10 - sum(width for _, width, _ in row)) / 2, top + LINE_HEIGHT / 2
        for label, width, mark in row:
            parts.append(swatch(mark, (x + 12, y)) + lettering(label, (x + 29, y)))
            x += width
        top += LINE_HEIGHT + 2
    if len(entries) > _MOST_LEGEND_ENTRIES:
        rest = f"and {len(entries) - _MOST_LEGEND_ENTRIES:,} more"
        parts.append(lettering(rest, (WIDTH / 2, top + LINE_HEIGHT / 2), "middle"))
        top += LINE_HEIGHT + 2
    return (element("g", "\n".join(parts), class_="legend") if parts else ""), top

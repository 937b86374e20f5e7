"""The report as one web page, which needs no other file and no network."""

import base64
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from matplotlib.figure import Figure

from emotion_module import __version__
from emotion_module.display.comparison_plot import Group
from emotion_module.study.measures import MEASURES, Row

HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Study report</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 1040px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h2 { margin-top: 1.8em; border-bottom: 1px solid #ddd }
img { width: 100%; break-inside: avoid }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 9px; text-align: right; border-bottom: 1px solid #eee; overflow-wrap: normal }
td { white-space: nowrap }
th { vertical-align: bottom }
.name { text-align: left; max-width: 14em; overflow-wrap: break-word; white-space: normal }
.notes { background: #fff6df; padding: .6em 1em .6em 2em }
figure { margin: 1.5em 0 }
figcaption, small { color: #666; font-size: 13px }
dt { font-weight: 600; float: left; width: 9em }
</style>
"""


def picture(figure: Figure, description: str) -> str:
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    data = base64.b64encode(svg.getvalue()).decode()
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}">'


def timeline_section(number: int, row: Row, figure: Figure, pdf: str) -> str:
    facts = (row["session"], row["response"] and f"response {row['response']}", pdf)
    return (
        f'<figure id="s{number}">{picture(figure, "Timeline of " + row["participant"])}'
        f"<figcaption>{escape(' · '.join(filter(None, facts)))}</figcaption></figure>\n"
    )


def page(
    summary: Sequence[Row],
    groups: Mapping[str, Sequence[Group]],
    comparison: Figure,
    notes: Sequence[str],
    timelines: Iterable[str],
) -> Iterator[str]:
    people = len({row["participant"] for row in summary})
    yield HEAD
    yield (
        f"<h1>Study report</h1><p>{_count(len(summary), 'session')} of "
        f"{_count(people, 'participant')}, {_clock(sum(row['seconds'] for row in summary))}. "
        "Every figure is a model's reading of displayed expression, and not of feeling.</p>\n"
    )
    if notes:
        yield f'<ul class="notes">{"".join(f"<li>{escape(note)}" for note in notes)}</ul>\n'
    if len(summary) > 1:
        yield "<h2>Conditions</h2>" + picture(comparison, "Each measure, by condition")
        yield (
            "<p><small>A point is a person, and a line joins one person's conditions. The black "
            "dot is the mean of two or more people, and its bar the 95% interval by Student's t. "
            "figures/conditions.pdf</small></p>\n"
        )
        yield _conditions_table(groups)
    yield "<h2>Sessions</h2>" + _sessions_table(summary, list(groups))
    yield (
        "<h2>Timelines</h2><p><small>The bands are the steadied label, speech, and the face that "
        "the robot was told to show; the first is white while the person is not seen. The curves "
        "are smoothed. The robot's face has the colour of its emotion. "
        "Dotted lines are markers.</small></p>\n"
    )
    yield from timelines
    yield "<h2>Measures</h2><p>A percentage is a share of the whole session.</p><dl>"
    for key in groups:
        yield f"<dt>{escape(MEASURES[key].title)}<dd>{escape(MEASURES[key].meaning)}"
    yield f"</dl><p><small>emotion-module {__version__}</small></p></html>\n"


def _conditions_table(groups: Mapping[str, Sequence[Group]]) -> str:
    def cell(key: str, group: Group) -> str:
        margin = "" if group.margin is None else f" ± {_shown(key, group.margin)}"
        return f"{_shown(key, group.mean)}{margin} <small>(n {len(group.people)})</small>"

    names = [escape(group.condition) or "all" for group in next(iter(groups.values()))]
    rows = [[_title(key), *(cell(key, group) for group in each)] for key, each in groups.items()]
    return _table(["Mean ± half its 95% interval", *names], rows, names=1)


def _sessions_table(summary: Sequence[Row], keys: Sequence[str]) -> str:
    rows = [
        [
            f'<a href="#s{number}">{escape(row["participant"])}</a>',
            escape(row["condition"]),
            _clock(row["seconds"]),
            *(_shown(key, row[key]) for key in keys),
        ]
        for number, row in enumerate(summary, 1)
    ]
    return _table(["Participant", "Condition", "Length", *map(_title, keys)], rows, names=2)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], names: int) -> str:
    """The cells are HTML. The first `names` columns are not numbers."""

    def line(tag: str, cells: Sequence[str]) -> str:
        kinds = [" class=name"] * names + [""] * len(cells)
        return "<tr>" + "".join(
            f"<{tag}{k}>{c}</{tag}>" for k, c in zip(kinds, cells, strict=False)
        )

    lines = "\n".join([line("th", header), *(line("td", row) for row in rows)])
    return f'<div class="wide"><table>{lines}</table></div>\n'


def _title(key: str) -> str:
    title, unit, _ = MEASURES[key]
    return escape(title if unit == "%" else f"{title} ({unit})")


def _shown(key: str, value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.1%}" if MEASURES[key].unit == "%" else f"{value:.2f}"


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}&nbsp;min&nbsp;{rest}&nbsp;s" if minutes else f"{seconds:.1f}&nbsp;s"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"

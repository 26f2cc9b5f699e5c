"""One self-contained web page: a summary and its figures, with no script and no request."""

import os
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from textwrap import wrap
from typing import Optional

from .. import __version__
from ..fitted.fit import Fit
from ..fitted.performance import CrossValidation, Metrics
from ..fitted.sample import Sample
from ..text import Block, Facts, Grid
from .description import is_wide
from .explanation import effects_blocks, tests_blocks
from .figures.gallery import model_exhibits
from .figures.scorecard import Exhibit, comparison_exhibits, learns_from_truth, performance_exhibits
from .figures.svg import FONT_SIZE, escaped, text_width
from .largest import largest_terms
from .performance import comparison_facts, comparison_result, comparison_title, describe_metrics
from .rows import column_facts, in_full
from .summary import Trained, accuracy_facts, describe_result, input_facts
from .tables import coefficient_grid, listed_coefficients

_NO_ROWS = "A model file does not hold the training rows, so there are no figures. Fit it again to see them."
_NO_NUMBER = ' class="none"'
_LONGEST_TABLE = 20_000  # rows, which take a megabyte or two
_LIST_START = 300  # characters
_LONGEST_LINE = 31.0  # ems, which a phone holds in small type
_WIDEST_WORDS = 10.0  # ems, past which a cell of words wraps before its row does

_STYLE = """
:root { color-scheme: light dark; --paper: #fff; --ink: #1f2328; --faint: #59616b; --rule: #d5d9de }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #1e2129; --ink: #e2e4e9; --faint: #a6adb8; --rule: #3d434f }
}
body { max-width: 68rem; margin: 0 auto; padding: 1rem; background: var(--paper); color: var(--ink);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: break-word }
h1 { font-size: 1.5rem; line-height: 1.25 }
h2 { font-size: 1.15rem; margin-top: 2rem; border-bottom: 1px solid var(--rule) }
a { color: inherit }
p, dl { max-width: 52rem }
dl { display: grid; grid-template-columns: 9.5rem minmax(0, 1fr); gap: .2rem 1rem }
dd summary, dt, figcaption, footer, nav { color: var(--faint) }
dd { margin: 0 }
table { margin: 1.25rem 0; border-collapse: collapse; font-size: .93rem; font-variant-numeric: tabular-nums }
caption { text-align: left; color: var(--faint) }
th, td { box-sizing: border-box; padding: .25em .6em; text-align: right }
tr { border-bottom: 1px solid var(--rule) }
td { white-space: nowrap }
th, .words { white-space: normal; overflow-wrap: anywhere }
th:first-child, .words { text-align: left }
.none { text-align: center; color: var(--faint) }
th:first-child { padding-left: 0 }
thead { position: sticky; top: 0; background: var(--paper); box-shadow: 0 1px var(--faint) }
thead th { vertical-align: bottom }
tbody th { font-weight: normal }
summary { cursor: pointer }
main > details > summary { font-weight: bold }
nav a { margin-right: .75rem; white-space: nowrap }
/* No table scrolls sideways, since an edge could then hide a sign or a digit. A row that is too long wraps
   instead. Its cells have the widths that its table gives, so every row wraps as the header does. */
@media screen and (max-width: 60rem) {
  table, caption, thead, tbody { display: block }
  table { max-width: var(--whole) }
  tr { display: flex; flex-wrap: wrap; justify-content: flex-end; align-items: baseline; padding: .2em 0 }
  th, td { flex: .25 0 var(--width); padding: .05em 0 .05em .6em }
  th:first-child { flex-grow: 1 }
  .words { flex-grow: 30 }
  WIDTHS
}
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(25rem, 100%), 1fr)); gap: 2rem }
figure { margin: 0; max-width: 34.5rem; break-inside: avoid }
figcaption, footer { font-size: .9rem }
footer { margin: 2.5rem 0 1rem }
@media screen and (max-width: 40rem) {
  main { container-type: inline-size }
  table { font-size: clamp(.66rem, 100cqw / var(--line), .82rem) }
  th:first-child { flex-basis: var(--name) }
}
@media (max-width: 30rem) {
  h1 { font-size: 1.25rem }
  dl { grid-template-columns: 5.8rem minmax(0, 1fr); font-size: .93rem }
}
@media print {
  html { font-size: 10pt }
  nav { display: none }
  h2 { break-after: avoid }
  thead { position: static }
  .figures { grid-template-columns: 1fr 1fr }
}
""".replace("WIDTHS", " ".join(f"tr > :nth-child({j}) {{ --width: var(--w{j}) }}" for j in range(1, 17)))


def model_page(model: Trained, on_training: Optional[Metrics] = None) -> str:
    """The report of one fit, with any scores on its training rows."""
    fit, account = model.fit_, model.account
    title, facts, notes = describe_result(model, is_brief=False)
    exhibits = {} if model.training is None else model_exhibits(model)
    beside_table = {name: exhibits.pop(name) for name in exhibits.keys() & {"coefficients"}}
    sections = {
        "Result": _html([Facts(accuracy_facts(account) + facts), *notes]),
        "Data": _html([Facts(input_facts(model, account, model.legend.columns, in_full))]),
        "Coefficients": _coefficients(model) + _figures(beside_table),
        "Tests": _html(tests_blocks(fit, model.encoding.terms)),
        "Effects": _html(effects_blocks(fit, model.legend.classes)),
    }
    if model.holdout:
        sections["Scores"] = _html(
            ["These are held-out rows, which the fit never saw.", *describe_metrics(model.holdout)]
        )
    elif on_training:
        caution, rows = "These are training rows, so new rows may fare worse.", account.rows_used
        if on_training.rows < rows:
            caution += f" To save time, they are a sample of {on_training.rows:,} of the {rows:,}."
        sections["Scores"] = _html([caution, *describe_metrics(on_training)])
    sections["Figures"] = _block(_NO_ROWS) if model.training is None else _figures(exhibits)
    return _page(title, sections)


def _coefficients(model: Trained) -> str:
    """The whole table. If it is long, it is folded away under its largest terms."""
    fit, table = model.fit_, listed_coefficients(model.fit_, model.legend)
    if not table:
        return ""
    whole = _block(coefficient_grid(table, fit))
    if not is_wide(fit, table, model.legend):
        return whole
    largest = _html(largest_terms(table, fit, model.legend, [], "The table below"))
    return f"{largest}\n<details><summary>Show every term</summary>\n{whole}\n</details>"


def evaluation_page(
    model: Trained, fit: Fit, metrics: Metrics, sample: Sample, source: str, has_other_labels: bool
) -> str:
    """The report of a model's predictions for the labelled rows of a file. `fit` has the threshold in use."""
    encoding, account = model.encoding, model.account
    exhibits = performance_exhibits(
        fit, encoding, sample, "scored", has_other_labels or learns_from_truth(fit)
    )
    origin = ("Fitted", describe_result(model, is_brief=True)[0])
    columns = column_facts(account, encoding, model.legend.columns, in_full)
    sections = {
        "Result": _html([*describe_metrics(metrics), *metrics.notes]),
        "Model": _html([Facts([origin, *columns])]),
        "Figures": _figures(exhibits),
    }
    return _page(f"Predictions of {encoding.target} in {os.path.basename(source)}", sections)


def comparison_page(comparison: CrossValidation) -> str:
    """The report of a cross-validation."""
    sections = {
        "Result": _html(comparison_result(comparison)) + _figures(comparison_exhibits(comparison)),
        "Data": _html([Facts(comparison_facts(comparison, in_full))]),
    }
    return _page(comparison_title(comparison), sections)


def fragment(blocks: Sequence[Block]) -> str:
    """A summary for a notebook. The classes tell MathJax to leave the user's dollar signs alone."""
    parts = [f"<p><strong>{escaped(str(blocks[0]))}</strong></p>", *map(_block, blocks[1:])]
    return '<div class="tex2jax_ignore mathjax_ignore">\n' + "\n".join(parts) + "\n</div>"


def _page(heading: str, sections: Mapping[str, str]) -> str:
    """A section that is empty is left out."""
    title, names = escaped(heading), [name for name, markup in sections.items() if markup]
    links = " ".join(f'<a href="#{name.lower()}">{name}</a>' for name in names[1:])
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8"/>',
        '<meta name="viewport" content="width=device-width, initial-scale=1"/>',
        '<link rel="icon" href="data:,"/>',  # or a browser would ask the server for one
        f"<title>{title}</title>",
        f"<style>{_STYLE}</style>",
        "</head>",
        "<body>",
        "<main>",
        f"<h1>{title}</h1>",
        *[f"<nav>{links}</nav>"] * (len(names) > 2),
        *(f'<h2 id="{name.lower()}">{name}</h2>\n{sections[name]}' for name in names),
        "</main>",
        f"<footer>Made by refclf {__version__}.</footer>",
        "</body>",
        "</html>",
    ]
    return "\n".join(lines) + "\n"


def _html(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    if isinstance(block, Facts):
        items = (f"<dt>{escaped(label)}</dt><dd>{_folded(fact)}</dd>\n" for label, fact in block.items)
        return f"<dl>\n{''.join(items)}</dl>"
    if isinstance(block, Grid):
        header, *rows = block.rows
        sides = [' class="words"' if j in block.left else "" for j in range(1, len(header))]
        head = _cells("th", header, [f' scope="col"{side}' for side in ["", *sides]])
        body = "".join(
            f'<tr><th scope="row">{escaped(row[0])}</th>{_cells("td", row[1:], sides)}</tr>\n'
            for row in rows[:_LONGEST_TABLE]
        )
        caption = f"<caption>{escaped(block.caption)}</caption>\n" if block.caption else ""
        table = f'<table style="{_widths(block)}">\n{caption}<thead><tr>{head}</tr></thead>\n'
        rest = f"<p>The page stops at {_LONGEST_TABLE:,} of this table's {len(rows):,} rows.</p>"
        return f"{table}<tbody>\n{body}</tbody></table>" + rest * (len(rows) > _LONGEST_TABLE)
    return f"<p>{escaped(block)}</p>"


def _folded(fact: str) -> str:
    """A long list shows its start, and the rest on request."""
    if len(fact) <= 2 * _LIST_START or (cut := fact.rfind(", ", 0, _LIST_START)) < 0:
        return escaped(fact)
    start, rest = escaped(fact[: cut + 1]), escaped(fact[cut + 2 :])
    return f"{start} <details><summary>and the rest</summary>{rest}</details>"


def _widths(grid: Grid) -> str:
    """The least width of each column on a narrow screen, and the whole table's if it has the room."""
    least, whole = [], 0.0
    for j, (heading, *cells) in enumerate(zip(*grid.rows[:_LONGEST_TABLE])):
        # A long heading can wrap, and any is bold. A page's font can be wider than a figure's.
        texts = [1.15 * text_width(word) for word in wrap(heading, 8, break_long_words=False)]
        texts += map(text_width, nlargest(20, cells, key=len))
        width = 1.1 * max(texts, default=0.0) / FONT_SIZE + 0.6
        least.append(min(width, _WIDEST_WORDS) if j == 0 or j in grid.left else width)
        whole += max(width, 1.3 * text_width(heading) / FONT_SIZE) + 0.6
    # On a phone the type shrinks a little. If that is not enough, a row's name takes a line of its own, so
    # that its numbers can stay on one.
    name = f"{least[0]:.2f}em" if sum(least) <= _LONGEST_LINE else "100%"
    line = sum(least[name == "100%" :]) + 0.5
    widths = "".join(f"--w{j}:{width:.2f}em;" for j, width in enumerate(least, 1))
    return f"{widths}--whole:{whole:.0f}em;--name:{name};--line:{line:.1f}"


def _cells(tag: str, texts: Iterable[str], attributes: Iterable[str]) -> str:
    """A dash that stands for no number is set apart, so that it is not read as the next number's sign."""
    return "".join(
        f"<{tag}{more or _NO_NUMBER * (text == '-')}>{escaped(text)}</{tag}>"
        for text, more in zip(texts, attributes)
    )


def _figures(exhibits: Mapping[str, Exhibit]) -> str:
    figures = "".join(
        f"<figure>\n{figure.svg}<figcaption>{escaped(caption)}</figcaption>\n</figure>\n"
        for figure, caption in exhibits.values()
    )
    return figures and f'<div class="figures">\n{figures}</div>'

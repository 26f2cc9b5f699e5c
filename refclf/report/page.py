"""One self-contained web page: a summary and its figures, with no script and no request."""

import os
from collections.abc import Iterable, Sequence
from typing import Optional

from .. import __version__
from ..data.terms import Encoding
from ..fitted.fit import Fit
from ..fitted.performance import CrossValidation, Metrics
from ..fitted.sample import Sample
from ..text import Block, Facts, Grid
from .figures.gallery import model_exhibits
from .figures.scorecard import Exhibit, comparison_exhibits, learns_from_truth, performance_exhibits
from .figures.svg import escaped
from .performance import describe_comparison, describe_metrics
from .summary import Trained, describe_model

_NO_ROWS = "A model file does not hold the training rows, so there are no figures. Fit it again to see them."
_LONGEST_TABLE = 20_000  # rows, which take a megabyte or two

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
dt, figcaption, footer, nav { color: var(--faint) }
dd { margin: 0 }
/* A shadow shows that there is more to the right, until the paper that scrolls with the table covers it. */
.table { overflow-x: auto; margin: 1.25rem 0;
  background: linear-gradient(to left, var(--paper) 50%, transparent) right / 3rem 100% no-repeat local,
    linear-gradient(to left, #888a, transparent) right / 1.2rem 100% no-repeat }
table { width: max-content; border-collapse: collapse; font-size: .93rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .6rem; border-bottom: 1px solid var(--rule); text-align: right }
td { white-space: nowrap }
.words { text-align: left }
summary { cursor: pointer; font-weight: bold }
thead th { border-color: var(--faint); vertical-align: bottom }
tbody th { font-weight: normal }
th:first-child { position: sticky; left: 0; max-width: min(24rem, 40vw); padding-left: 0; text-align: left;
  background: var(--paper) }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(25rem, 100%), 1fr)); gap: 2rem }
figure { margin: 0; max-width: 34.5rem; break-inside: avoid }
figcaption, footer { font-size: .9rem }
footer { margin: 2.5rem 0 1rem }
@media (max-width: 30rem) {
  h1 { font-size: 1.25rem }
  dl { grid-template-columns: 5.8rem minmax(0, 1fr); font-size: .93rem }
  table { font-size: .82rem }
  th, td { padding: .25rem .4rem }
}
@media print {
  html { font-size: 10pt }
  nav { display: none }
  h2 { break-after: avoid }
  .table { overflow: visible; background: none }
  table { width: auto }
  th:first-child { position: static; background: none }
  .figures { grid-template-columns: 1fr 1fr }
}
"""


def model_page(model: Trained, on_training: Optional[Metrics] = None) -> str:
    """The report of one fit, with any scores on its training rows."""
    summary, whole = describe_model(model), describe_model(model, all_terms=True)
    body = list(map(_block, summary[1:]))
    if whole != summary:
        body += [
            "<details><summary>Show everything, with every term</summary>",
            *map(_block, whole[1:]),
            "</details>",
        ]
    if on_training:
        caution, rows = "These are training rows, so new rows may fare worse.", model.account.rows_used
        if on_training.rows < rows:
            caution += f" To save time, they are a sample of {on_training.rows:,} of the {rows:,}."
        body += [
            "<h2>Scores on the training rows</h2>",
            *map(_block, [caution, *describe_metrics(on_training)]),
        ]
    if model.training is None:
        return _page(summary[0], [*body, _block(_NO_ROWS)], [])
    return _page(summary[0], body, list(model_exhibits(model).values()))


def evaluation_page(
    fit: Fit, encoding: Encoding, metrics: Metrics, sample: Sample, source: str, has_other_labels: bool
) -> str:
    """The report of a model's predictions for the labelled rows of a file."""
    exhibits = performance_exhibits(
        fit, encoding, sample, "scored", has_other_labels or learns_from_truth(fit)
    )
    title = f"Predictions of {encoding.target} in {os.path.basename(source)}"
    return _page(title, map(_block, [*describe_metrics(metrics), *metrics.notes]), list(exhibits.values()))


def comparison_page(comparison: CrossValidation) -> str:
    """The report of a cross-validation."""
    title, *blocks = describe_comparison(comparison)
    return _page(title, map(_block, blocks), list(comparison_exhibits(comparison).values()))


def fragment(blocks: Sequence[Block]) -> str:
    """A summary for a notebook. The classes tell MathJax to leave the user's dollar signs alone."""
    parts = [f"<p><strong>{escaped(str(blocks[0]))}</strong></p>", *map(_block, blocks[1:])]
    return '<div class="tex2jax_ignore mathjax_ignore">\n' + "\n".join(parts) + "\n</div>"


def _page(heading: Block, body: Iterable[str], exhibits: Sequence[Exhibit]) -> str:
    title = escaped(str(heading))
    figures = ['<h2 id="figures">Figures</h2>', '<div class="figures">', *map(_figure, exhibits), "</div>"]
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
        *(['<nav><a href="#figures">Go to the figures</a></nav>'] if len(exhibits) > 1 else []),
        "<h2>Summary</h2>",
        *body,
        *(figures if exhibits else []),
        "</main>",
        f"<footer>Made by refclf {__version__}.</footer>",
        "</body>",
        "</html>",
    ]
    return "\n".join(lines) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, Facts):
        items = (f"<dt>{escaped(label)}</dt><dd>{escaped(fact)}</dd>\n" for label, fact in block.items)
        return f"<dl>\n{''.join(items)}</dl>"
    if isinstance(block, Grid):
        header, *rows = block.rows
        sides = [' class="words"' if j in block.left else "" for j in range(1, len(header))]
        head = _cells("th", header, [f' scope="col"{side}' for side in ["", *sides]])
        body = "".join(
            f'<tr><th scope="row">{escaped(row[0])}</th>{_cells("td", row[1:], sides)}</tr>\n'
            for row in rows[:_LONGEST_TABLE]
        )
        table = f"<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody></table>"
        rest = f"<p>The page stops at {_LONGEST_TABLE:,} of this table's {len(rows):,} rows.</p>"
        return f'<div class="table" tabindex="0">{table}</div>' + rest * (len(rows) > _LONGEST_TABLE)
    return f"<p>{escaped(block)}</p>"


def _cells(tag: str, texts: Iterable[str], attributes: Iterable[str]) -> str:
    return "".join(f"<{tag}{more}>{escaped(text)}</{tag}>" for text, more in zip(texts, attributes))


def _figure(exhibit: Exhibit) -> str:
    return f"<figure>\n{exhibit.figure.svg}<figcaption>{escaped(exhibit.caption)}</figcaption>\n</figure>"

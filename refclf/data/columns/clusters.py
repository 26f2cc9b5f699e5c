"""Which column may name the people or places that were measured more than once?"""

import re
from collections import Counter

from ...spelling import option
from ...text import quote
from ..cells import is_missing
from .column import Cells
from .features import names_a_case, words_of

UNITS = (
    "u?subj|subject|participant|respondent|individual|person|patient|child|student|mother|fam|family|household"
    "|animal|litter|brood|herd|cluster|school|teacher|doctor|clinic|hospital|site|cent(?:er|re)|village|firm"
    "|customer|user"
)
LARGEST_SHARE = 0.2  # of the rows, in one cluster; larger groups are levels to compare, or years of school
MOST_DISTINCT = 0.9  # values for each row; an identifier with more has only stray duplicates


def names_a_unit(name: str, is_predictor: bool = False) -> bool:
    """Whether the name is an identifier's, or that of something that is often measured many times.

    A predictor with a vague name, such as "index" or "no", is more often a measure or a count.

    >>> [names_a_unit(name) for name in ("ID", "Herd", "childid", "USUBJID", "rancid", "family size")]
    [True, True, True, True, False, False]
    """
    return names_a_case(name, vaguely=not is_predictor) or bool(
        re.fullmatch(f"({UNITS})(id|no|nr|number|code)?", "".join(words_of(name)))
    )


def cluster_advice(cells: Cells) -> str:
    """The suggestion of the option, if the cells are codes that repeat. A height such as 67.5 is no code."""
    sizes = {text: size for text, size in Counter(cells.texts()).items() if not is_missing(text)}
    rows, is_measured = (
        sum(sizes.values()),
        any(re.fullmatch(r"\s*-?\d*[.,]\d*[1-9]\d*\s*", x) for x in sizes),
    )
    if (
        is_measured
        or not 0 < len(sizes) <= MOST_DISTINCT * rows
        or max(sizes.values()) > LARGEST_SHARE * rows
    ):
        return ""
    return (
        f"{quote(cells.name)} has {len(sizes):,} values in {rows:,} rows. If the rows that share "
        f"one are repeated measurements, pass {option('cluster', cells.name)}."
    )

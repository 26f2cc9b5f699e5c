"""Seeded tables of patients whose numbers are hard on floating point."""

import math
import random

CODE = 999_999_999.0  # what some files hold in place of a gap
NAMES = ["pulse", "cost", "visits", "extra", "more", "most"]


def patients(kind, seed, count=60, classes=2, code=CODE):
    """Rows, labels and weights. Every kind but "plain" adds one difficulty."""
    draw = random.Random(seed)
    rows, labels, weights = [], [], []
    for i in range(count):
        pulse, cost, visits = draw.randint(50, 110), draw.randint(500, 90_000), draw.randint(0, 6)
        score = (pulse - 80) / 20 + (cost - 45_000) / 40_000 - (visits - 3) / 4
        chances = [math.exp(k * score / (classes - 1)) for k in range(classes)]
        labels.append(draw.choices(range(classes), chances)[0])
        row, weight = [pulse, cost, visits], 1.0
        if kind == "one code" and i == 0:
            row[seed % 3] = code
        elif kind == "paired codes" and i < 2:
            row[0] = row[2] = code
            labels[i] = classes - 1 - i
        elif kind in ("scattered codes", "wild weights"):
            row = [code if draw.random() < 0.03 else x for x in row]
            weight = 10 ** draw.uniform(-5, 5) if kind == "wild weights" else 1.0
        elif kind == "skipped questions":
            row += [code, code] if i % 3 else [draw.randint(0, 1), draw.randint(0, 1)]
        elif kind == "heavy tail":
            row.append(draw.lognormvariate(0, 5))
        elif kind == "powers of a year":
            year = draw.randint(2005, 2025)
            row += [year, year**2, year**3]
        elif kind == "times":
            admitted = 1_600_000_000 + draw.randrange(10**7)
            row += [admitted, admitted + draw.randint(1, 100)]
        elif kind == "two currencies":
            row.append(round(0.86 * cost + draw.choice([0.0, 0.01]), 2))
        rows.append(list(map(float, row)))
        weights.append(weight)
    return rows, labels, weights


def as_table(rows, labels):
    """The columns by name. Their lines count from 1."""
    return {**dict(zip(NAMES, map(list, zip(*rows)))), "y": labels}

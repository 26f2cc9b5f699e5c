"""Generated tables with the size and the mess of real ones.

Only sums and products of uniform draws are used, so every runtime makes the same cells.
"""

from refclf.numerics.generator import Generator

NEW_YEAR = 1_704_067_200  # 2024, in Unix time
WEIGHTS = (0.5, 1, 1, 1, 2, 3.5, 8)


def bell(generator):
    """Nearly normal, with a mean of 0 and a variance of 1."""
    return 2 * (generator.uniform() + generator.uniform() + generator.uniform()) - 3


def table(seed, count, shares, columns):
    """Rows, labels and uneven weights. The classes overlap, and occur in these shares. One row in 16 repeats.

    Each column is a function of z, a draw whose mean depends on the class, and of the cells before it.
    """
    generator = Generator(seed)
    means = [[0.4 * bell(generator) for _ in columns] for _ in shares]
    pool = [label for label, share in enumerate(shares) for _ in range(share)]
    rows, labels = [], []
    for i in range(count):
        if i % 16 == 15:
            earlier = generator.below(i)
            row, label = rows[earlier], labels[earlier]
        else:
            row, label = [], pool[generator.below(len(pool))]
            for column, mean in zip(columns, means[label]):
                row.append(column(mean + bell(generator), row))
        rows.append(row)
        labels.append(label)
    return {"rows": rows, "labels": labels, "weights": [WEIGHTS[generator.below(len(WEIGHTS))] for _ in rows]}


def measured(centre=0, spread=1, places=2):
    return lambda z, _: round(centre + spread * z, places)


def flag(above):
    return lambda z, _: int(z > above)


def follows(j, slope, noise, places=2):
    """A column that is correlated with column j."""
    return lambda z, row: round(slope * row[j] + noise * z, places)


def with_outliers(factor, spread=1, places=2):
    return lambda z, _: round(spread * z * (factor if abs(z) > 2.2 else 1), places)


def constant(value):
    return lambda z, _: value


def income(z, _):
    return round(9_000 + 4_000 * (z + 3) * (z + 3), -1)


def total(i, j):
    return lambda z, row: round(row[i] + row[j], 2)


# These are near enough to 0, and to one scale, for the book's plain methods.
PLAIN = [
    *(measured(), measured(1, 3, 1), follows(0, 0.9, 0.4), flag(0)),
    *(measured(0, 0.3), with_outliers(3), flag(1.3), measured(3, 1.5, 0)),
]
SURVEY = table(2, 120, (3, 1), [*PLAIN, flag(1.6), measured(-1, 2, 1)])
GRADES = table(7, 110, (2, 4, 2, 3), PLAIN)
SPECIES = table(3, 100, (3, 1, 5, 2, 1, 2), [*PLAIN[:7], constant(2)])
WIDE = table(4, 100, (1, 2), [*PLAIN, constant(3), total(0, 1), constant(0), flag(2), *PLAIN])

# These are as they would come from a database.
ORDERS = table(
    5,
    200,
    (5, 1),
    [
        *(measured(NEW_YEAR, 40_000, 0), income, measured(42, 11, 0), measured(0.0004, 0.0001, 6)),
        *(measured(60, 15), measured(8, 2), total(4, 5), constant(2024)),
        *(flag(0), flag(1.5), with_outliers(300, 20, 0), follows(1, 0.3, 900, 0)),
    ],
)
SENSORS = table(
    6,
    120,
    (4, 2, 3, 2, 2),
    [
        *(measured(NEW_YEAR, 3_000, 0), measured(101_325, 400, 0), measured(0.002, 0.0005, 5), constant(7.5)),
        *(measured(293, 4, 1), follows(4, 1.8, 2, 1), flag(0.5), with_outliers(40, 1, 1)),
    ],
)
CLICKS = table(11, 100, (2, 1), [measured(NEW_YEAR, 60, 0), *PLAIN[:7]])  # all within minutes

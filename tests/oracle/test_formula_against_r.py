"""Seeded random formulas and generated tables, against R's model.matrix and glm."""

import random
import re

import pytest
from pytest import approx

import refclf
from refclf.data.dataset import prepare
from refclf.data.encoding import encode, learn_encoding
from refclf.numerics.columns import dense_rows
from tests.oracle.test_translation import run

np = pytest.importorskip("numpy", reason="the oracles are in tests/requirements/oracle.txt")
ATOMS = ["x", "z", "f", "g", "h", "factor(k)", "log(x)", "sqrt(z)", "I(x^2)", "I(z^-0.5)", "I(log(z)^2)"]
SCRIPT = """
show <- function(...) cat(..., "\\n", sep = "\\t")
d <- read.csv("{folder}/table.csv", stringsAsFactors = TRUE)
for (text in readLines("{folder}/formulas.txt")) {{
    {body}
}}
"""


def generated_table(generator, path, rows, lacks_a_cell):
    lines = ["y,x,f,z,g,h,k"]
    for _ in range(rows):
        f, g, h, k = (generator.choice(levels) for levels in ("abc", "pq", "uvw", "123"))
        h = "u" if lacks_a_cell and (f, h) == ("c", "w") else h
        x, z = generator.uniform(0.2, 4), generator.uniform(0.2, 4)
        lines.append(f"{int(x - z + (f == 'b') + generator.gauss(0, 6) > 0)},{x:.3f},{f},{z:.3f},{g},{h},{k}")
    path.write_text("\n".join(lines) + "\n")
    return refclf.read_table(path)


def random_sum(generator, depth, atoms):
    """The left of a * is never a difference: R loses the right of a * whose left has no terms."""
    if depth == 0 or generator.random() < 0.15:
        return generator.choice(atoms)
    left, right = (random_sum(generator, depth - 1, atoms) for _ in range(2))
    operator = generator.choice("+++::" + ("" if " - " in left else "**-"))
    chance = 1.0 if " - " in left and "*" in right else 0.5
    left, right = (f"({side})" if generator.random() < chance else side for side in (left, right))
    return f"{left} {operator} {right}"


def random_formulas(generator, count, depth, dots):
    formulas = []
    for _ in range(count):
        atoms = generator.sample(ATOMS, 5)
        atoms += ["."] * (dots and "factor(k)" not in atoms and generator.random() < 0.3)
        formulas.append(f"y ~ {random_sum(generator, depth, atoms)}")
    return formulas


def in_r(folder, formulas, body):
    (folder / "formulas.txt").write_text("\n".join(formulas) + "\n")
    output = run("Rscript", "-", given=SCRIPT.format(folder=folder.as_posix(), body=body))
    return [line.rstrip("\t").split("\t") for line in output.splitlines()]


def renamed(name):
    """From R's name for a column to refclf's."""
    return re.sub(r"\b([fgh])([a-z])\b|factor\((k)\)(\d)", lambda m: "=".join(filter(None, m.groups())), name)


@pytest.mark.parametrize("seed", range(2))
def test_the_terms_are_the_columns_of_the_model_matrix(tmp_path, seed):
    generator = random.Random(seed)
    table = generated_table(generator, tmp_path / "table.csv", 60, lacks_a_cell=True)
    formulas = random_formulas(generator, 200, depth=3, dots=True)
    body = 'm <- model.matrix(as.formula(text), d); show(colnames(m)); show(sprintf("%.17g", m))'
    lines = in_r(tmp_path, formulas, body)
    assert len(lines) == 2 * len(formulas)
    for formula, names, cells in zip(formulas, lines[::2], lines[1::2]):
        dataset = prepare(table, formula=formula)
        encoding = learn_encoding(dataset, scale="none")
        assert encoding.term_names == list(map(renamed, names[1:])), formula
        expected = np.array(cells, dtype=float).reshape(len(names), -1)[1:].T
        np.testing.assert_allclose(dense_rows(encode(dataset, encoding)), expected, 1e-13, err_msg=formula)


@pytest.mark.parametrize("lacks_a_cell", [False, True])
def test_the_fit_is_that_of_glm(tmp_path, lacks_a_cell):
    generator = random.Random(lacks_a_cell)
    table = generated_table(generator, tmp_path / "table.csv", 900, lacks_a_cell)
    formulas = ["y ~ 1", "y ~ f*h", "y ~ f:h", "y ~ x:f:h", *random_formulas(generator, 25, 2, dots=False)]
    body = """fit <- glm(as.formula(text), binomial, d, epsilon = 1e-10)
    s <- coef(summary(update(fit, start = replace(coef(fit), is.na(coef(fit)), 0))))
    show(rownames(s)); show(sprintf("%.17g", c(s[, 1:2], AIC(fit))))"""
    lines = in_r(tmp_path, formulas, body)
    assert len(lines) == 2 * len(formulas)
    for formula, names, figures in zip(formulas, lines[::2], lines[1::2]):
        model = refclf.fit(table, formula=formula)
        rows = [row for row in model.coefficients() if row.term not in model.account.left_out]
        assert [row.term for row in rows[1:]] == list(map(renamed, names[1:])), formula
        found = [row.estimate for row in rows] + [row.std_error for row in rows]
        found.append(model.to_dict()["goodness"]["aic"])
        assert found == approx(list(map(float, figures)), rel=1e-6, abs=1e-8), formula

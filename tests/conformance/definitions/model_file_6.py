"""Prediction from files of version 6: a formula's terms, realistic models, and text that JSON escapes.

The models are fitted to generated tables.
"""

from refclf import SVM, LogisticRegression, OneVsOne, OneVsRest, Perceptron, PositiveUnlabeled
from tests.conformance.definitions import generated
from tests.conformance.definitions.model_file import MANY, RIDGE, TOWNS, asked, columns, saved
from tests.conformance.definitions.vocabulary import CLOSE, OVERLAPPING, SMALL, Stage, blobs

case = Stage("docs/manual/model-file.md")
DATA = columns(OVERLAPPING, side=["L", "L", "R"], age=[30, None, 4, 52, 18])


def predict(name, catches, formula, **cells):
    model = saved(RIDGE, DATA, formula=formula, missing="fill")
    case(f"predict/{name}", CLOSE, catches, model=model, rows=asked(**cells))


predict(
    "forms",
    "a level that is ignored in a product, a power taken before its function, or a gap filled after it",
    "y ~ side:I(log(age)^2) + u:sqrt(age)",
    side=["R", "L"],
    age=["9", "0.5", ""],
)
predict(
    "undefined",
    "a prediction where a function or a power has no finite value",
    "y ~ I(log(age)^-1)",
    age=["0", "1", "-2", "5"],
)
predict(
    "three-forms",
    "a product of only two forms, or a power read as an integer",
    "y ~ u:v:I(age^1.5)",
    age=["4", "0.3"],
)
predict(
    "level-last",
    "a level taken from a term's first column, or an odd power that loses its sign",
    "y ~ I(u^3):side",
    side=["R", "L", "L"],
)
for name, formula in ("negative-root", "y ~ sqrt(age)"), ("negative-base", "y ~ I(age^1.5)"):
    predict(
        name, "a prediction from a root of a negative number, or none from 0", formula, age=["-4", "0", "4"]
    )
case(
    "predict/two-levels",
    CLOSE,
    "only one level used in a product of two",
    model=saved(
        RIDGE, columns(OVERLAPPING, side=["L", "R", "R"], day=list("abbab")), formula="y ~ side * day"
    ),
    rows=asked(side=["L", "L", "R", "R"], day=["a", "b"]),
)

PRUNED = saved(RIDGE, DATA, formula="y ~ side:log(age)", missing="fill")
for by_term in (
    PRUNED["encoding"]["terms"],
    PRUNED["encoding"]["scalings"],
    PRUNED["fit"]["rule"]["weights"][0],
):
    del by_term[0]  # the term of the level L, as a lasso might
case(
    "predict/undefined-other-level",
    CLOSE,
    "a function that is not worked out where its term's level makes it 0",
    model=PRUNED,
    rows=asked(side=["L", "L", "R"], age=["-1", "3", "0", "8"]),
)


def small(name, catches, estimator, data, rows=None, **options):
    case(f"predict/{name}", CLOSE, catches, model=saved(estimator, data, **options), rows=rows or asked())


NOTHING_KEPT = LogisticRegression(l1=100)
small("tie", "the last of equal scores taken", NOTHING_KEPT, columns(blobs(1, 8, classes=4), "abcd"))
small(
    "at-threshold",
    "a probability equal to the threshold taken as above it",
    NOTHING_KEPT,
    columns(OVERLAPPING),
    threshold=0.5,
)
small(
    "one-pair-calibrated",
    "a coupling of two classes, or a lone part that is not calibrated",
    Perceptron(epochs=3, multiclass="ovo", calibrate=True),
    columns(OVERLAPPING),
    threshold=0.52,
)
for name, estimator, data in (
    ("poly-logistic", LogisticRegression(l2=1, kernel="poly", gamma=0.25, coef0=3), columns(SMALL)),
    ("poly-pairs", SVM(kernel="poly", kernel_degree=2, coef0=4), columns(blobs(2, 9, classes=3))),
):
    small(name, "a polynomial kernel whose constants are fixed", estimator, data)
small(
    "no-marks",
    "marks for a gap that the model does not have",
    RIDGE,
    columns(OVERLAPPING, note=["none", "no", "NA"]),
    asked(note=["none", "no", "NA", "n/a"]),
    text=["note"],
)
small("poly-no-constant", "a coef0 of 0 taken as missing", SVM(kernel="poly", coef0=0), columns(SMALL))
FAR = asked(u=["1e5", "-1e5", "3e4", "0"], v=["7.5e4", "-1e5", "1e5", "1e5"])
for name, estimator in ("softmax", RIDGE), ("one-vs-rest", OneVsRest(RIDGE)):
    small(
        f"far-{name}", "probabilities that overflow, or a label taken from rounded ones", estimator, MANY, FAR
    )
small(
    "gap-not-unseen", "a gap counted as an unseen level", RIDGE, TOWNS, asked(town=["", "Lima"]), min_level=3
)
small(
    "shared-levels",
    "a level or a word looked for in the wrong column, or the marks of another column",
    RIDGE,
    columns(
        OVERLAPPING,
        home=["a", "b", "c"],
        work=["b", "c", "a", "a", "c"],
        title=["red", "red fox", "fox", "nil"],
        body=["nil", "fox", "red"],
    ),
    asked(
        home=["b", "c", "a"],
        work=["a", "b"],
        title=["red", "nil", "", "fox"],
        body=["nil", "nil", "fox red", ""],
    ),
    text=["title", "body"],
    na="title=nil",
)
CODES = ["7", "007", "7.0", "10", "ab", "AB"]
small(
    "spellings",
    "levels compared as numbers, or without their case",
    RIDGE,
    columns(blobs(5, 14), code=[*CODES, "7"]),
    [{"u": "1", "v": "2", "code": code} for code in CODES],
    categorical=["code"],
    exact=["code"],
)
small(
    "not-binary",
    "a column of 0 and 1 read as a truth value",
    RIDGE,
    columns(OVERLAPPING, flag=[0, 1, 1]),
    asked(flag=["0.5", "2", "-1", "0"]),
)
small(
    "firth",
    "a threshold of 1 taken as none, or Firth's estimate refused",
    LogisticRegression(firth=True),
    columns(OVERLAPPING),
    threshold=1,
)
small(
    "spread-of-one",
    "a centre that is skipped where the spread is 1",
    RIDGE,
    columns(OVERLAPPING, size=[1, 1, 3, 3]),
    asked(size=["0", "5"]),
)
small(
    "wrapped-calibration",
    "a wrapper's calibration ignored, or a slope of 0 taken as missing",
    OneVsRest(SVM(calibrate=True)),
    MANY,
)
small(
    "fine-threshold",
    "a threshold or a probability that is rounded before they are compared",
    NOTHING_KEPT,
    columns(OVERLAPPING),
    threshold=0.499999,
)
for name, estimator in (
    ("kernel-positive-only", PositiveUnlabeled(l2=1, kernel="rbf", folds=2)),
    ("kernel-calibrated", SVM(kernel="rbf", calibrate=True, folds=2)),
):
    small(
        name,
        "a kernel that is not combined with a correction or a calibration",
        estimator,
        columns(blobs(1, 10)),
    )
small(
    "one-vs-rest-of-two",
    "a strategy taken from the estimator and not from the fit, or 0.0 taken for a gap",
    OneVsRest(RIDGE),
    columns(SMALL),
    asked(v=["0.0", "-0", "0e0", "2"]),
)
small(
    "several-marks",
    "only the first mark of a list used, a mark that keeps its case, or one applied to another column",
    RIDGE,
    columns(OVERLAPPING, note=["nil by mouth", "void it", "ok", "Nil", "VOID"], town=["Nil", "Oslo", "Oslo"]),
    asked(note=["nil", "Void", "nil void", "ok"], town=["Nil", "Oslo"]),
    text=["note"],
    na=["note=Nil", "note=VOID"],
)
small(
    "cyrillic-mark",
    "a mark whose case is folded only in ASCII",
    RIDGE,
    columns(OVERLAPPING, note=["нет денег", "нет", "да"]),
    asked(note=["НЕТ", "Нет денег"]),
    text=["note"],
    na="note=нет",
)
HOPELESS = saved(OneVsRest(RIDGE), MANY)
for part in HOPELESS["fit"]["parts"]:
    part["rule"]["intercepts"][0] -= 800
case("predict/all-unlikely", CLOSE, "one-vs-rest sigmoids that all underflow", model=HOPELESS, rows=asked())
GAP_LIKE = ["None", "nil", "Unknown"]
small(
    "gap-like-levels",
    "a level such as None taken for a gap",
    RIDGE,
    columns(OVERLAPPING, plan=GAP_LIKE),
    asked(plan=GAP_LIKE),
)
LOOK_ALIKES = ["m2", "m\u00b2", "AB", "ab"]
small(
    "look-alikes",
    "levels that are normalised as words are, or a pooled level matched without its case",
    RIDGE,
    columns(OVERLAPPING, unit=["ab", "x", *LOOK_ALIKES[:3] * 5]),
    asked(unit=LOOK_ALIKES),
    exact=["unit"],
    min_level=2,
)

# Fitted numbers are rounded to a few places, so these two models are given their extreme units afterwards.
SMALL_UNITS, LARGE_UNITS = (saved(RIDGE, columns(OVERLAPPING), scale="none") for _ in range(2))
SMALL_UNITS["encoding"]["scalings"][0] = {"centre": 1e-20, "spread": 3e-20}
case(
    "predict/small-units",
    CLOSE,
    "a small spread taken as 0, or raised to guard the division",
    model=SMALL_UNITS,
    rows=asked(u=["0", "4e-20", "-3e-20"]),
)
LARGE_UNITS["fit"]["rule"]["weights"][0][0] = 4e-21
case(
    "predict/large-units",
    CLOSE,
    "a small weight taken as 0, or a large term that is clipped or read as an integer",
    model=LARGE_UNITS,
    rows=asked(u=["0", "4e20", "-300000000000000000000"]),
)

NO_UNSEEN = saved(RIDGE, TOWNS, min_level=3)
NO_UNSEEN["encoding"]["columns"][1]["unseen_level"] = None  # as in a file upgraded from version 1
case(
    "predict/pooled-not-unseen",
    CLOSE,
    "a pooled level treated as an unseen one",
    model=NO_UNSEEN,
    rows=asked(town=["Riga", "Lima", "Oslo"]),
)

# A request writes each of these with an escape. Some differ only within a surrogate pair.
ESCAPED = ['say "hi"', "C:\\new\\u0041", "née Å", "🙂", "🙃", "a/b\bc"]
small(
    "escaped-labels",
    "JSON's escapes left undecoded, or a surrogate pair split, in a label",
    LogisticRegression(l2=0.1),
    {"kind": list("abcdef") * 2, "y": ESCAPED * 2},
    [{"kind": kind} for kind in "abcdef"],
)
LEVELS = [*ESCAPED, "__proto__", "constructor", "1", "true"]
small(
    "escaped-levels",
    "JSON's escapes left undecoded, or a surrogate pair split, in a level",
    RIDGE,
    columns(blobs(5, 33), kind=[*LEVELS, "a"]),
    [{"u": "1", "v": "2", "kind": level} for level in [*LEVELS, "😶", "toString"]],
    categorical=["kind"],
)
NAMES = [*ESCAPED, "__proto__"]
NUMBERS = blobs(6, 12, width=len(NAMES))
small(
    "escaped-names",
    "JSON's escapes left undecoded, or a surrogate pair split, in a column's name",
    RIDGE,
    {**dict(zip(NAMES, zip(*NUMBERS["rows"]))), "y": NUMBERS["labels"]},
    [dict(zip(NAMES, map(str, row))) for row in NUMBERS["rows"][:2]],
)

PLACES = ["Oslo", "Bern", "Łódź", "Oslo", "", "São Paulo", "Bern", "Oslo", "Łódź", "Bern", "São Paulo"]
NOTES = [
    "Late, no refund",
    "thanks!",
    "",
    "NA",
    "REFUND please",
    "none",
    "no thanks",
    "late again",
    "none left",
]
PLANS = ["basic", "plus", "pro", "team", "trial", "éco"]


def customers(count, shares, *names):
    """These columns of a table with a time, money, gaps, rare levels and text, and the target."""
    kinds = {
        "joined": generated.measured(generated.NEW_YEAR, 40_000),
        "income": generated.income,
        "age": generated.measured(42, 11, 0),
        "rate": generated.measured(0.004, 0.001, 5),
        "member": generated.flag(0.5),
    }
    table = generated.table(7, count, shares, list(kinds.values()))
    data = dict(zip(kinds, map(list, zip(*table["rows"]))))
    data["age"][3::10] = [None] * len(data["age"][3::10])
    data["town"] = ["Riga", "Cork", *PLACES * count][:count]
    data["note"] = (NOTES * count)[:count]
    return {**{name: data[name] for name in names or data}, "y": [PLANS[label] for label in table["labels"]]}


NEW = {
    "note": ["No REFUND, late!", "", "None", "NA", "NO", "none, thanks", "Skipped", "late\nrefund\tplease"],
    "town": ["Oslo", "Riga", "", "Lima", "São Paulo", "Łódź", "Bern", "Oslo"],
    "member": list("01100101"),
    "rate": ["0.0041", "3.3e-3", "0.00525", "0.002", "", "6E-3", "0.00377", "0.0049"],
    "age": ["37", "", "61.5", "19", "44", "0", "52", "28"],
    "income": ["41250.10", "18000", "96000.55", "", "33333.33", "52000", "1.2e5", "-700.1"],
    "joined": [str(generated.NEW_YEAR + 19_001.25 * i) for i in (0, 3, -2, 1, -4, 2, -1, 5)],
}
ROWS = [dict(zip(NEW, cells)) for cells in zip(*NEW.values())]


def realistic(name, catches, estimator, data, **options):
    options = {"missing": "fill", "min_level": 3, "text": ["note"] if "note" in data else [], **options}
    small(name, catches, estimator, data, ROWS, **options)


realistic(
    "customers",
    "cells parsed as 32-bit floats, or a mark of `na` read as a word",
    RIDGE,
    customers(120, (3, 1)),
    na=["note=none", "no"],
    threshold=0.3,
)
realistic(
    "customers-formula",
    "a formula's terms that are not scaled, or a form of a pooled level",
    RIDGE,
    customers(120, (2, 1), "joined", "income", "age", "town", "rate", "member"),
    formula="y ~ joined + log(income) + I(age^2) + town * rate + member:sqrt(age)",
)
realistic(
    "customers-softmax",
    "three classes hard-coded in the softmax",
    RIDGE,
    customers(120, (3, 1, 4, 2, 2), "joined", "income", "age", "member", "town"),
)
realistic(
    "customers-one-vs-rest",
    "three classes hard-coded in one-vs-rest",
    OneVsRest(RIDGE),
    customers(100, (3, 1, 4, 2, 2, 2), "income", "rate", "town"),
    scale="range",
)
realistic(
    "customers-kernel-pairs",
    "three classes hard-coded in the vote, or every part using the first part's kernel basis",
    OneVsOne(SVM(kernel="rbf")),
    customers(28, (1, 1, 1, 1), "joined", "age", "member"),
)
realistic(
    "customers-kernel-rest",
    "every part using the first part's kernel basis, or a polynomial kernel's constants hard-coded",
    SVM(kernel="poly", gamma=0.4, coef0=0.5, multiclass="ovr"),
    customers(24, (1, 1, 1, 1), "income", "rate"),
)
realistic(
    "customers-coupled",
    "three classes hard-coded in the coupling",
    Perceptron(epochs=2, multiclass="ovo", calibrate=True),
    customers(60, (1, 1, 1, 1), "joined", "income", "member"),
)
realistic(
    "customers-positive-only",
    "a label frequency that is hard-coded, or a corrected probability above 1",
    PositiveUnlabeled(l2=1),
    customers(100, (3, 1), "joined", "income", "age", "rate"),
    degree=2,
    positive="plus",
)

"""An export splits and folds a text as training did, or is refused."""

import sys
import unicodedata
from functools import cache, partial
from random import Random

import pytest

import refclf
from refclf import SVM, InputError, LogisticRegression
from tests.export.checking import LANGUAGES, check
from tests.export.models import with_rules
from tests.export.runners import Job, gcc
from tests.platforms.support import program

TEXTS = [
    "Win, WIN £500! It's free_now 0 00",
    "Straße STRASSE ẞ ﬁne FINE Ǆ ǅ",
    "café CAFE\u0301 cafe ＣＡＦＥ ℂafe co\u00adoperate",
    "İstanbul ISTANBUL ıi I\u0307",
    "ΟΔΥΣΣΕΥΣ οδυσσευς ᾼ ᾳ α\u0345\u0301 ΐ",
    "नमस्ते दुनिया क़ क\u093c ொ \u0bc6\u0bbe",
    "می\u200cخواهم کتاب\u200c \u200dکتاب ﷺ",
    "한국어 \u1112\u1161\u11ab ㅎㅏ ㈜ 漢字 ｶﾞ ガ 豈",
    "q\u0323\u0307 q\u0307\u0323 ṩ s\u0307\u0323 \u0301lone",
    "👨\u200d👩\u200d👧 ❤\ufe0f 1\ufe0f\u20e3 𝐁𝐨𝐥𝐝 𐐀𐐨 Ꭰꭰ",
    "½ x² ™ ℃ a≠b a=\u0338b ´a",
    "constructor __proto__ NA null tab\tbed\nline\u2028end",
]


@cache
def model_of_words(texts=tuple(TEXTS), **options):
    """Each word has a weight of its own, so any that is missed or added changes the score."""
    data = {"text": [*texts, *texts], "y": ["a"] * len(texts) + ["b"] * len(texts)}
    model, random = (
        refclf.fit(data, LogisticRegression(l2=1), target="y", text=["text"], **options),
        Random(0),
    )
    return with_rules(
        model, lambda rule: rule._replace(weights=[[random.gauss(0, 0.3) for _ in rule.weights[0]]])
    )


def job_of(model, texts):
    return Job(model, [{"text": text} for text in texts])


@pytest.mark.parametrize("runtime", LANGUAGES)
def test_awkward_unicode(run):
    random, pieces, characters = Random(1), " ".join(TEXTS).split(" "), sorted(set("".join(TEXTS)))
    texts = [*TEXTS, *pieces, *map(str.upper, pieces), "", " ", None, "x" * 4000 + " win", "win " * 1000]
    for piece in pieces:
        texts += [unicodedata.normalize(form, piece) for form in ("NFD", "NFKC")]
        for place in (0, random.randrange(len(piece)), len(piece)):
            texts.append(piece[:place] + random.choice(characters) + piece[place:])
    texts += ["win" + "\u200d" * 500, "win" + "\u0301" * 500, "\u0301" * 500 + "win"]
    check(run, {"words": job_of(model_of_words(), texts)})


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("mark", ["No comment", "7"])
def test_a_gap_mark_that_could_be_read_as_words_is_refused(mark):
    with pytest.raises(InputError, match=mark):
        model_of_words(("no comment", "no way", "7 up"), na=(mark,)).export("python")


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("runtime", LANGUAGES)
def test_two_texts_beside_other_columns(run):
    data = {"a": TEXTS[:4] * 2, "x": list(range(8)), "b": ["win café", "café"] * 4, "y": list("pqrpqrpp")}
    rows = [
        {"a": a, "x": 1.5, "b": b}
        for a in ["win", "cafe fine", None, "N.K."]
        for b in ["WIN", "Café free", None]
    ]
    estimators = [LogisticRegression(l2=1), SVM(kernel="rbf"), LogisticRegression(l1=0.3)]
    models = [
        refclf.fit(data, estimator, target="y", text=["a", "b"], na=["-", "n.k."]) for estimator in estimators
    ]
    check(run, {repr(model): Job(model, rows) for model in models})


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("runtime", LANGUAGES)
def test_characters_from_all_of_unicode(run):
    """Each stands between two words, which it may join, split or change."""
    known = [
        chr(code)
        for code in range(1, sys.maxunicode)
        if unicodedata.category(chr(code)) not in ("Cn", "Co", "Cs")
    ]
    special = [c for c in known if unicodedata.normalize("NFKD", c).casefold() != c and not "가" <= c <= "힣"]
    random = Random(2)
    chosen = random.sample(known, 600) + random.sample(special, 1200)
    model = model_of_words(("a b e", *(f"a{c}b {c}" for c in chosen[::6])))
    check(run, {"characters": job_of(model, [f"a{c}b {c.swapcase()} e{c}" for c in chosen])})


@pytest.mark.usefixtures("unhurried")
def test_a_columns_name_that_looks_like_code_and_words_of_one_letter(cpython, tmp_path):
    name = "note range(0, 5)"
    model = refclf.fit(
        {name: list("abab"), "y": list("pqpq")}, LogisticRegression(l2=1), target="y", text=name
    )
    job = Job(model, [{name: "a"}, {name: "ab b"}])
    check(cpython, {"name": job})
    check(partial(gcc, program("gcc"), tmp_path, flags=["-O2"]), {"optimised": job})


def test_sql_is_refused():
    with pytest.raises(InputError, match="words"):
        model_of_words().export("sql")

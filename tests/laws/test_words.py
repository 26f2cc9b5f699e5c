import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refclf.learn.words import bag_of_words, vocabulary, word_columns
from refclf.numerics.columns import dense_rows

texts = st.text(
    st.sampled_from("aAéÉßΣςक ि्ب\u0301\u0345\u200c\u00ad0_,❤\ufe0f\n") | st.characters(), max_size=12
)
bags = st.lists(st.lists(st.sampled_from("abcdef"), unique=True), max_size=8)


@pytest.mark.parametrize(
    "text",
    [
        "हिन्दी में किताब",
        "தமிழ் மொழி",
        "كَتَبَ الوَلَدُ",
        "שָׁלוֹם עוֹלָם",
        "می\u200cخواهم بروم",
        "한국어 낱말",
        "tiếng việt",
        "0 00 na a_b",
    ],
)
def test_words_that_are_spaced_stay_whole_in_any_script(text):
    assert bag_of_words(text) == unicodedata.normalize("NFC", text).split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("STRASSE Straße", ["strasse"]),
        ("ΟΔΟΣ οδος", ["οδοσ"]),
        ("ＦＲＥＥ 𝐟𝐫𝐞𝐞 fr\u00adee", ["free"]),
        ("résumé resume", ["résumé", "resume"]),
        ("don't e-mail 1.50", ["don", "t", "e", "mail", "1", "50"]),
        ("one\u200btwo\xa0three।four", ["one", "two", "three", "four"]),
        ("❤\ufe0fyou 👨\u200d👩\u200d👧 ?", ["you"]),
        ("\u200cخانه\u200c خانه", ["خانه"]),
    ],
)
def test_what_splits_words_and_what_makes_two_spellings_one(text, words):
    assert bag_of_words(text) == words


@given(texts)
def test_the_encoding_of_accents_does_not_change_the_words(text):
    composed, decomposed = (unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
    assert bag_of_words(composed) == bag_of_words(decomposed)


@given(texts, texts)
def test_a_bag_forgets_the_order_and_the_counts_of_its_words(first, second):
    together = {*bag_of_words(first), *bag_of_words(second)}
    assert sorted(bag_of_words(f"{second} {first} {second}")) == sorted(together)


@given(bags)
def test_the_vocabulary_is_the_words_that_two_rows_share(rows):
    shared = {word for i, row in enumerate(rows) for other in rows[:i] for word in set(row) & set(other)}
    assert vocabulary(rows, [1.0] * len(rows)) == vocabulary(rows, [0.01] * len(rows)) == sorted(shared)


@given(bags, st.lists(st.integers(1, 3), min_size=8, max_size=8))
def test_a_row_of_weight_k_gives_the_vocabulary_of_k_copies(rows, weights):
    copies = [row for row, k in zip(rows, weights) for _ in range(k)]
    assert vocabulary(rows, weights[: len(rows)]) == vocabulary(copies, [1.0] * len(copies))


@given(bags)
def test_a_word_column_is_1_in_the_rows_that_hold_its_word(rows):
    assert dense_rows(word_columns(rows, ["e", "a", "z"])) == [
        [word in row for word in "eaz"] for row in rows
    ]

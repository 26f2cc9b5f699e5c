"""The bag of words: a text becomes a row of 0s and 1s, with a column for each word.

    xⱼ = 1 if the text holds word j of the vocabulary, and else 0

The order of the words is lost, and so is how often each occurs. A linear score is then
the intercept plus one coefficient for each word that is present.

The vocabulary is learned from the training rows. A word that only one of them holds
could do no more than memorise that row's label, so it is left out. Even so there are
often more words than rows, and logistic regression needs a penalty.
"""

from collections.abc import Sequence
from unicodedata import category, normalize

from ..numerics.columns import Columns, column_at
from ..numerics.vectors import Vector

MIN_ROWS = 2
SOFT_HYPHEN = "\u00ad"  # invisible; it only says where a line may break
JOINERS = "\u200c\u200d"  # invisible, but Persian and Indic words are spelt with them

Bag = Sequence[str]  # the words of one text, each once


def folded(text: str) -> str:
    """One spelling for all that differ only in case, or in how they are encoded.

    >>> folded("Straße"), folded("CAFE\u0301") == folded("caf\u00e9")
    ('strasse', True)
    """
    decomposed = normalize("NFKD", text.replace(SOFT_HYPHEN, ""))
    return normalize("NFC", decomposed.casefold())


def is_word_character(character: str) -> bool:
    """Letters, marks and numbers. In many scripts the vowels are marks."""
    return category(character)[0] in "LMN" or character in "_" + JOINERS


def is_mark(character: str) -> bool:
    """A combining mark or a joiner, which belongs to the character before it."""
    return category(character)[0] == "M" or character in JOINERS


def bag_of_words(text: str) -> Bag:
    """The distinct words, in the order in which they first occur.

    A word is a run of word characters. It starts with a letter, a number or an
    underscore, since a mark or a joiner before that belongs to a symbol, as in emoji.

    >>> bag_of_words("Win, WIN £500! It's free"), bag_of_words("नमस्ते दुनिया")
    (['win', '500', 'it', 's', 'free'], ['नमस्ते', 'दुनिया'])
    """
    text = folded(text)
    others = [c for c in set(text) if not c.isalnum()]  # neither letters nor numbers
    spaces = {ord(c): " " for c in others if not is_word_character(c)}
    marks = "".join(filter(is_mark, others))
    runs = text.translate(spaces).split()
    words = [run.lstrip(marks).rstrip(JOINERS) for run in runs]
    return list(dict.fromkeys(filter(None, words)))


def vocabulary(bags: Sequence[Bag], weights: Vector) -> list[str]:
    """The words that are in two rows or more, sorted.

    A row of weight k counts k times, and a row of less than 1 is still a row.

    >>> vocabulary([["win", "cash"], ["win", "now"], ["hi"]], [1.0, 1.0, 2.0])
    ['hi', 'win']
    """
    rows_with: dict[str, float] = {}
    for bag, weight in zip(bags, weights):
        copies = max(weight, 1.0)
        for word in bag:
            rows_with[word] = rows_with.get(word, 0.0) + copies
    return sorted([word for word, rows in rows_with.items() if rows >= MIN_ROWS])


def word_columns(bags: Sequence[Bag], words: Sequence[str]) -> Columns:
    """A 0/1 column for each of the words, which lists only its 1s. Others are ignored.

    >>> matrix = word_columns([["hi"], ["new"], ["win", "hi"], []], ["win"])
    >>> matrix.entries
    [Entries(rows=[2], values=[1.0])]
    """
    rows_of: dict[str, list[int]] = {word: [] for word in words}
    for i, bag in enumerate(bags):
        for word in bag:
            if word in rows_of:
                rows_of[word].append(i)
    found = [rows_of[word] for word in words]
    columns = [column_at(rows, [1.0] * len(rows), len(bags)) for rows in found]
    return Columns(len(bags), columns)

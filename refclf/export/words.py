"""Finding a model's words in a text, with no Unicode library.

Only the model's own words matter. So a table gives what each character becomes once it is decomposed and its
case is folded, with one stand-in for all the letters that those words lack. Words are compared decomposed.
"""

import sys
from collections.abc import Iterator
from itertools import groupby
from unicodedata import category, combining, normalize

from ..data.cells import key
from ..data.columns.column import marks_for
from ..data.terms import Encoding
from ..errors import InputError
from ..learn.words import JOINERS, SOFT_HYPHEN, bag_of_words, is_mark, is_word_character
from ..spelling import option
from ..text import quote
from .program import Program

# A letter's code point, the order in which it sorts among marks, and whether it can start a word.
Letter = tuple[int, int, int]
SPACE, NOTHING, OTHER = (ord(" "), 0, 0), (0, 0, 0), ord("?")
CHARACTERS = (
    "What each character becomes. A row holds the last code point of a range; a letter, which is 32 between "
    "words, 0 for nothing, and 63 for one that no word has; its order among marks; and 1 if it can start a "
    "word. A character that becomes several letters has several rows."
)
CODES = """
    nothing = 0
    space = 32
    other = 63; "a letter that none of the model's words has"
    non_joiner = 8204
    joiner = 8205
"""
FIND_WORDS = """
    for character in code_points({name!r}):
        if character < 0:
            return no_prediction({note!r})
        low = 0; "Find the character's first row by bisection."
        high = {rows} - 1
        while low < high:
            middle = (low + high) >> 1
            if CHARACTERS[middle][0] < character:
                low = middle + 1
            else:
                high = middle
        while high < {rows} and CHARACTERS[high][0] == CHARACTERS[low][0]:
            letter = CHARACTERS[high][1]
            order = CHARACTERS[high][2]
            if letter == space:
                while length > 0 and (word[length - 1] == joiner or word[length - 1] == non_joiner):
                    length -= 1; "A word does not end in a joiner."
                found = find_word({words}, word, length)
                if found >= 0:
                    terms[{places}[found]] = 1.0
                length = 0
            elif length == {longest}:
                if letter != nothing and letter != joiner and letter != non_joiner:
                    word[0] = other; "It is longer than any of the model's words."
            elif letter != nothing and (length > 0 or CHARACTERS[high][3] == 1):
                place = length
                while place > 0 and order > 0 and orders[place - 1] > order:
                    word[place] = word[place - 1]; "Marks sort into Unicode's order."
                    orders[place] = orders[place - 1]
                    place -= 1
                word[place] = letter
                orders[place] = order
                length += 1
            high += 1
"""


def add_words(program: Program, encoding: Encoding) -> None:
    """Set the term of each word that a text column holds."""
    vocabularies: dict[int, dict[str, int]] = {j: {} for j, c in enumerate(encoding.columns) if c.text}
    for i, term in enumerate(encoding.terms):
        if term.columns[0] in vocabularies:
            vocabularies[term.columns[0]][normalize("NFD", term.level or "")] = i
    every_word = [word for vocabulary in vocabularies.values() for word in vocabulary]
    if not every_word:
        return
    rows, longest = list(_character_rows(set("".join(every_word) + JOINERS))), max(2, *map(len, every_word))
    program.table("characters", CHARACTERS, rows)
    program.comment("Split the text into words, and set the term of each.")
    program.add(CODES)
    program.add("word = integers({n})\norders = integers({n})\nlength = 0", n=longest)
    for j, vocabulary in vocabularies.items():
        name, words = encoding.columns[j].name, sorted(vocabulary)
        _check_marks(name, marks_for(encoding.na, name), vocabulary)
        if words:
            program.add(
                FIND_WORDS,
                name=name,
                note=f"{quote(name)} is not text",
                rows=len(rows),
                longest=longest,
                words=program.table(f"words_{name}", f"The words of {quote(name)}, decomposed.", words),
                places=program.table(f"terms_{name}", "Their terms.", [vocabulary[word] for word in words]),
            )


def _check_marks(name: str, marks: list[str], vocabulary: dict[str, int]) -> None:
    """A mark matches a whole cell in any spelling, which an export cannot recognise."""
    for mark in marks:
        words = [normalize("NFD", word) for word in bag_of_words(mark)]
        if not isinstance(key(mark), str) or any(word in vocabulary for word in words):
            raise InputError(
                f"An export cannot tell every spelling of the gap mark {quote(mark)} from the words of "
                f"{quote(name)}. Fit again with that mark only in other columns, as in "
                f"{option('na', [f'COLUMN={mark}'])}."
            )


def _character_rows(alphabet: set[str]) -> Iterator[list[int]]:
    def letters_of(character: str) -> list[Letter]:
        letters = []
        for part in normalize("NFKD", character.replace(SOFT_HYPHEN, "")):
            for c in normalize("NFD", part.casefold()):
                can_start = int(not is_mark(c))
                letter = (ord(c), combining(part), can_start) if c in alphabet else (OTHER, 0, can_start)
                letters.append(letter if is_word_character(c) else SPACE)
        if len(letters) > 1 and letters[0][2] and SPACE not in letters and OTHER in [x[0] for x in letters]:
            return [(OTHER, 0, 1)]  # it spoils its word, so many characters can share a row
        return letters or [NOTHING]

    # Most code points are unassigned or private, and each run of those needs only its last.
    characters: list[str] = []
    for kind, run in groupby(map(chr, range(sys.maxunicode + 1)), category):
        characters += list(run)[-1 if kind in ("Cn", "Co", "Cs") else 0 :]
    for letters, run in groupby(characters, letters_of):
        last = ord(list(run)[-1])
        yield from ([last, *letter] for letter in letters)

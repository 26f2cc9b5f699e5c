"""Read the text of a formula, by recursive descent.

formula  = [target] "~" sum
sum      = summand {("+" | "-") summand}
summand  = "1" | crossing
crossing = product {"*" product}
product  = atom {":" atom}
atom     = "." | "(" sum ")" | factor | numeric | "I(" numeric "^" number ")"
target   = name | factor
factor   = ("C" | "factor") "(" name ")"
numeric  = name | ("log" | "sqrt") "(" name ")"
"""

import re
from typing import NamedTuple, Optional, Union

from ... import limits
from ...errors import InputError, LimitError
from ...spelling import either, option
from ...text import listing, quote
from ..table import Table
from ..terms import FUNCTIONS, Form

LETTER = r"[^\s!-,\-/:-@\[-^`{-~]"  # anything but white space and ASCII's punctuation; "." and "_" do count
NUMBER = rf"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?!{LETTER})"
DOT = rf"\.(?!{LETTER})"
TOKEN = re.compile(rf"(?P<number>{NUMBER})|{DOT}|(?P<name>{LETTER}+|`[^`]*`)|\*\*|%in%|\S")
FACTORS = ("C", "factor")
POWERS = ("^", "**")
KEEP_INTERCEPT = "every model has an intercept.", "Leave out the - 1 or the + 0."
NEW_COLUMN = "For anything else, add a column to the data."


class Predictor(NamedTuple):
    """A column as the formula writes it. To the algebra, x, log(x) and C(x) are three different things."""

    column: int  # its index in the table
    form: Form = Form()
    is_factor: bool = False


Step = Union[Predictor, str]  # a predictor, ".", "1", or an operator on the two results before it


class Syntax(NamedTuple):
    target: Optional[Predictor]
    steps: list[Step]  # the right side in postfix order, so a + b:c is a, b, c, ":", "+"


class Token(NamedTuple):
    kind: str  # "name", "number", or else the same as its text
    text: str  # "" at the end of the formula
    start: int


def parse(text: str, table: Table) -> Syntax:
    """The formula's parts, with its names found among the table's columns."""
    if len(text) > limits.FORMULA_LENGTH:
        raise LimitError(
            f"{option('formula')} is past the limit of {limits.FORMULA_LENGTH:,} characters.",
            "Write . for all the other columns.",
        )
    if "~" not in text:
        raise InputError(f"{option('formula')} has no ~.", "Write it as TARGET ~ TERMS, such as y ~ a + b.")
    return _Parser(text, table).formula()


class _Parser:
    """Each rule of the grammar is a method, which takes its tokens and adds to `steps`."""

    def __init__(self, text: str, table: Table) -> None:
        self.text, self.table, self.position = text, table, 0
        self.tokens = [Token(m.lastgroup or m[0], m[0], m.start()) for m in TOKEN.finditer(text)]
        self.tokens += [Token("", "", len(text))] * 2
        self.steps: list[Step] = []

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.position + ahead]

    def take(self, *kinds: str) -> str:
        """Move past the next token if it is of one of these kinds, and give its text."""
        token = self.peek()
        self.position += token.kind in kinds
        return token.text if token.kind in kinds else ""

    def take_call(self, *functions: str) -> str:
        """The same, for the name of one of these functions with its opening bracket."""
        if self.peek().text in functions and self.peek(1).kind == "(":
            self.position += 2
            return self.peek(-2).text
        return ""

    def formula(self) -> Syntax:
        target = None
        if not self.take("~"):
            advice = f"Left of ~ goes the name of the target. {NEW_COLUMN}"
            if self.peek().text == "cbind" or self.peek(1).kind in ("/", "|"):
                advice = (
                    f"Put the successes left of ~, and name the column of trials in {option('trials')}. "
                    f"For cbind(dead, alive), that is dead ~ with {option('trials', 'dead+alive')}."
                )
            target = self.factor() or Predictor(self.column(advice))
            self.expect("~", advice)
        self.sum(depth=0)
        if self.peek().kind:
            raise self.unexpected("Join terms with +, -, : or *, and match each bracket.")
        return Syntax(target, self.steps)

    def sum(self, depth: int, is_removed: bool = False) -> None:
        if depth > limits.FORMULA_DEPTH:
            raise LimitError(
                f"{option('formula')} nests brackets past the limit of {limits.FORMULA_DEPTH}.",
                "Remove some.",
            )
        if self.peek().kind == "-" and self.peek(1).text == "1":
            raise self.fault(*KEEP_INTERCEPT)
        self.summand(depth, is_removed)
        while operator := self.take("+", "-"):
            self.summand(depth, is_removed or operator == "-")
            self.steps.append(operator)

    def summand(self, depth: int, is_removed: bool) -> None:
        if self.peek().text not in ("0", "1") or self.peek(1).kind in ("*", ":"):
            self.crossing(depth, is_removed)
        elif self.peek().text == "0" or is_removed:
            raise self.fault(*KEEP_INTERCEPT)
        else:
            self.steps.append(self.take("number"))

    def crossing(self, depth: int, is_removed: bool) -> None:
        self.product(depth, is_removed)
        while self.take("*"):
            self.product(depth, is_removed)
            self.steps.append("*")

    def product(self, depth: int, is_removed: bool) -> None:
        self.atom(depth, is_removed)
        while self.take(":"):
            self.atom(depth, is_removed)
            self.steps.append(":")

    def atom(self, depth: int, is_removed: bool) -> None:
        if self.take("."):
            self.steps.append(".")
        elif self.take("("):
            self.sum(depth + 1, is_removed)
            if not self.take(")"):
                raise self.unexpected("Join terms with +, -, : or *, and close each bracket.")
        else:
            self.steps.append(self.factor() or self.power() or self.numeric())

    def factor(self) -> Optional[Predictor]:
        if not (function := self.take_call(*FACTORS)):
            return None
        advice = f"{function}() takes only the name of a column. {option('reference')} sets its base level."
        column = self.column(advice)
        self.expect(")", advice)
        return Predictor(column, is_factor=True)

    def power(self) -> Optional[Predictor]:
        if not self.take_call("I"):
            return None
        advice = f"I() takes a power, such as I(x^2) or I(x^-0.5). Write a product as a:b. {NEW_COLUMN}"
        column, form, _ = self.numeric(advice)
        if not self.take(*POWERS):
            raise self.fault("expected ^.", advice)
        is_bracketed, sign = self.take("("), self.take("-", "+")
        if self.peek().kind != "number" or float(self.peek().text) > limits.DEGREE:
            raise self.fault(f"expected a number, up to {limits.DEGREE}.", advice)
        power = float(sign + self.take("number"))
        for _ in range(2 if is_bracketed else 1):
            self.expect(")", advice)
        return Predictor(column, form._replace(power=power))

    def numeric(self, advice: str = "") -> Predictor:
        if not (function := self.take_call(*FUNCTIONS)):
            return Predictor(self.column(advice))
        advice = f"{function}() takes only the name of a column. {NEW_COLUMN}"
        column = self.column(advice)
        self.expect(")", advice)
        return Predictor(column, Form(function=function))

    def column(self, advice: str) -> int:
        token, table = self.peek(), self.table
        if token.kind != "name":
            raise self.fault("expected the name of a column.", advice or _advice_for_term(token, table))
        if self.peek(1).kind == "(":
            raise self.fault(f"{quote(token.text)} cannot be called here.", advice or _advice_for_call(token))
        name = token.text.strip("`")
        if (index := table.find(name)) is None:
            advice = f"Give one of {listing(table.names)}."
            if table.format == "csv" and not table.has_header:
                advice += f" If its first row holds names, pass {option('header', True)}."
            raise self.fault(f"{table.source} has no column {quote(name)}.", advice)
        self.take("name")
        return index

    def expect(self, kind: str, advice: str) -> None:
        if not self.take(kind):
            raise self.fault(f"expected {kind}.", advice)

    def unexpected(self, advice: str) -> InputError:
        """The error for what follows a whole term. Other programs' operators each have their own advice."""
        token = self.peek()
        problem = f"{quote(token.text)} cannot follow a term." if token.kind else "expected )."
        if token.kind in POWERS:
            advice = "Write a power as I(x^2), and every pair of a, b and c as (a + b + c)*(a + b + c)."
        elif token.kind in ("/", "%in%"):
            advice = "Write b nested in a as a + a:b. For a ratio, add a column to the data."
        elif token.kind == "|":
            advice = (
                f"There are no random effects. Leave the term out, and give the group to {option('cluster')}."
            )
        return self.fault(problem, advice)

    def fault(self, problem: str, advice: str) -> InputError:
        """An error at the next token. If that is part of an awkward name, the name needs back quotes."""
        text, start = self.text, self.peek().start
        for name in sorted(self.table.names, key=len, reverse=True):
            found = text.find(name, max(0, start + 1 - len(name)), start + len(name))
            if found >= 0 and _needs_quotes(name) and _stands_alone(text, found, found + len(name)):
                shell = either(", and the whole formula in single quotes", "")
                advice = f"If you mean the column {quote(name)}, put its name between back quotes (`){shell}."
                break
        place = f"character {start + 1} ({quote(text[start:])})" if self.peek().kind else "the end"
        return InputError(f"In {option('formula')}, at {place}: {problem}", advice)


def _needs_quotes(name: str) -> bool:
    token = TOKEN.fullmatch(name)
    return token is None or token.lastgroup != "name"


def _stands_alone(text: str, start: int, end: int) -> bool:
    return not re.search(f"`|{LETTER}", text[max(0, start - 1) : start] + text[end : end + 1])


def _advice_for_term(token: Token, table: Table) -> str:
    if token.kind in ("`", '"', "'"):
        return "Put a name that has spaces or punctuation between two back quotes (`)."
    if token.kind == "number":
        return f"A formula takes no column by its number. Give one of {listing(table.names)}."
    # In double quotes, a shell runs a back-quoted name as a command, and leaves nothing in its place.
    shell = either(" If it has back quotes, put the whole formula in single quotes.", "")
    return f"Put a term on each side of every +, -, : and *.{shell}"


def _advice_for_call(token: Token) -> str:
    if token.text in ("poly", "bs", "ns", "rcs", "cr", "s"):
        return "There are no splines or orthogonal polynomials. For a curve, write x + I(x^2) + I(x^3)."
    if token.text == "relevel":
        return f"Write the column's name alone, and give its base level to {option('reference')}."
    if token.text == "cluster":
        return f"Leave the term out, and give the column to {option('cluster')}."
    if token.text == "as.factor":
        return "Write factor(x)."
    if token.text == "offset":
        return "There are no offsets. Leave it out, or make its column a term like any other."
    return f"The functions are log(x), sqrt(x), I(x^k), and C(x) or factor(x). {NEW_COLUMN}"

"""One C99 header, which allocates nothing. In the templates, `$` stands for the prefix of every name."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from ..data.columns.column import Column
from ..errors import InputError
from ..text import quote
from .printer import Printer, indented
from .program import Names, Program, Table

LONGEST_STRING = 4095  # in bytes; C99 promises no more
USAGE = (
    "$_predict(&row) takes a $_row, with NAN or NULL for a gap and text in UTF-8. It returns a $_result. "
    "Link with -lm, and do not compile with -ffast-math, which loses NAN."
)
# What cannot name a member: the keywords of C and C++, and the standard macros that are in lower case.
RESERVED = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl complex concept
    const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast
    else enum errno explicit export extern false float for friend goto i386 if imaginary inline int linux long
    math_errhandling mutable namespace new noexcept noreturn not not_eq nullptr operator or or_eq private
    protected public register reinterpret_cast requires restrict return short signed sizeof static
    static_assert static_cast stderr stdin stdout struct switch template this thread_local throw true try
    typedef typeid typename typeof typeof_unqual union unix unsigned using virtual void volatile wchar_t while
    xor xor_eq
"""
RESULT_TYPE = """
typedef struct {
    const char *prediction;  // NULL if there is none
    double values[@_VALUE_COUNT];  // @_OUTPUTS[1 + k] names values[k]
    const char *note;  // why there is none, or else ""
} $_result;
"""
PREDICTION = """
static inline $_result $_prediction(const char *label, const double *values) {
    $_result result = {label, {0.0}, ""};
    memcpy(result.values, values, sizeof result.values);
    return result;
}
"""
NO_PREDICTION = """
static inline $_result $_no_prediction(const char *note) {
    $_result result = {NULL, {0.0}, note};
    for (int k = 0; k < @_VALUE_COUNT; k++) result.values[k] = NAN;
    return result;
}
"""
LEVEL = """
// The level's place in the table: -1 for a gap, and -2 for any other spelling.
static inline int $_level(const char *cell, const char *const *levels) {
    if (!cell) return -1;
    for (int k = 0; levels[k]; k++) {
        if (strcmp(cell, levels[k]) == 0) return k;
    }
    return -2;
}
"""
ARGMAX = """
static inline int $_argmax(const double *values) {
    int best = 0;
    for (int k = 1; k < @_VALUE_COUNT; k++) {
        if (values[k] > values[best]) best = k;
    }
    return best;
}
"""
CODE_POINTS = """
// Decode one character and move past it. The end gives a space and NULL, and what is not UTF-8 gives -1.
static inline long $_next(const char **text) {
    static const long least[] = {0, 0x80, 0x800, 0x10000};
    long code = (unsigned char)*(*text)++;
    int more = (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
    if (code == 0) *text = NULL;
    if (code < 0x80) return code ? code : 32;
    if (!more || code >= 0xF8) return -1;
    code &= 0x3F >> more;
    for (int k = 0; k < more; k++) {
        if ((**text & 0xC0) != 0x80) return -1;
        code = code << 6 | (*(*text)++ & 0x3F);
    }
    return code < least[more] || code > 0x10FFFF ? -1 : code;
}
"""
FIND_WORD = """
static inline long $_find_word(const char *const *words, const long *letters, long length) {
    for (long k = 0; words[k]; k++) {
        const char *rest = words[k];
        long same = 0;
        while (same < length && rest && $_next(&rest) == letters[same]) same++;
        if (same == length && !*rest) return k;
    }
    return -1;
}
"""
WHOLE = ("level", "argmax", "find_word", "integers")  # the functions that give whole numbers


class C(Printer):
    FORMS: Mapping[str, str] = {
        **Printer.FORMS,
        "range": "for (long {0} = {1}; {0} < {2}; {0}++) {{",
        "code_points": "for (const char *rest = {1}; rest;) {{\n    long {0} = $_next(&rest);",
    }
    CALLS: Mapping[str, str] = {
        "abs": "fabs({})",
        "min": "fmin({}, {})",
        "max": "fmax({}, {})",
        "power": "pow({}, {})",
        "number": "{}",
        "level": "$_level({}, {})",
        "argmax": "$_argmax({})",
        "find_word": "$_find_word({}, {}, {})",
        "prediction": "$_prediction({}, {})",
        "no_prediction": "$_no_prediction({})",
    }
    HELPERS: Mapping[str, str] = {
        "prediction": PREDICTION,
        "no_prediction": NO_PREDICTION,
        "level": LEVEL,
        "argmax": ARGMAX,
        "code_points": CODE_POINTS,
        "find_word": FIND_WORD,
    }

    def __init__(self, program: Program, columns: list[Column], prefix: str) -> None:
        if not (isinstance(prefix, str) and re.fullmatch("[A-Za-z][A-Za-z0-9_]*", prefix)):
            raise InputError("The prefix must be a letter, and then only letters, digits and underscores.")
        if f"{prefix}_".startswith("x_"):
            raise InputError("The columns' variables start with x_. Choose another prefix.")
        super().__init__(program)
        names, self.columns, self.prefix = Names(RESERVED.split()), columns, prefix
        self.members = {column.name: names.new(column.name) for column in columns}
        self.FORMS, self.CALLS, self.HELPERS = (
            {key: self.prefixed(form) for key, form in forms.items()}
            for forms in (self.FORMS, self.CALLS, self.HELPERS)
        )

    def prefixed(self, template: str) -> str:
        return template.replace("$", self.prefix).replace("@", self.prefix.upper())

    def escape(self, character: str) -> str:
        return "".join(f"\\{byte:03o}" for byte in character.encode(errors="surrogatepass"))

    def string(self, text: str) -> str:
        if "\0" in text or len(text.encode(errors="surrogatepass")) > LONGEST_STRING:
            raise InputError(
                f"C cannot hold {quote(text)}: a string has no NUL, and at most {LONGEST_STRING:,} bytes.",
                "Change it in the data and fit again, or export to Python or JavaScript.",
            )
        return re.sub(r"(?<=\?)\?", r"\\?", super().string(text))  # ?? would start a trigraph

    def comment(self, text: str) -> str:
        line = super().comment(text)
        is_continued = line.endswith(("\\", "??/"))  # either would carry the comment on to the next line
        return f"{line} ." if is_continued else line

    def name(self, name: str) -> str:
        return f"{self.prefix.upper()}_{name}" if name in self.program.tables else name

    def arguments(self, call: Any) -> list[str]:
        if call.func.id not in ("number", "level", "code_points"):
            return super().arguments(call)
        return [f"row->{self.members[call.args[0].value]}", *map(self.text, call.args[1:])]

    def declaration(self, name: str, value: ast.expr, scope: dict[str, Any]) -> str:
        if isinstance(value, ast.List):
            return f"double {name}[] = {self.text(value)}"
        scope[name] = self.type_of(value, scope)
        kind = "long" if scope[name] is int else "double"
        if isinstance(value, ast.Call) and ast.unparse(value.func) in ("zeros", "matrix", "integers"):
            sizes = "".join(f"[{size}]" for size in self.arguments(value))
            return f"{kind} {name}{sizes} = {'{' * len(value.args)}0{'}' * len(value.args)}"
        return f"{kind} {name} = {self.text(value)}"

    def type_of(self, node: Any, scope: dict[str, Any]) -> Any:
        """The program never mixes whole numbers with floats, so an expression has its first number's type."""
        if isinstance(node, ast.Constant):
            return type(node.value)
        if isinstance(node, ast.Call):
            return int if ast.unparse(node.func) in WHOLE else float
        if isinstance(node, ast.Name):
            table = self.program.tables.get(node.id)
            return type(_first_entry(table)) if table else scope.get(node.id, float)
        field = next(field for field in ("body", "left", "operand", "value") if hasattr(node, field))
        return self.type_of(getattr(node, field), scope)

    def table_frame(self, name: str, table: Table) -> tuple[str, str]:
        kind = {str: "char *const", int: "long", float: "double"}[type(_first_entry(table))]
        width = f"[{len(table.rows[0])}]" if isinstance(table.rows[0], list) else ""
        end = "    NULL,\n};" if isinstance(table.rows[0], str) else "};"
        return f"static const {kind} {self.name(name)}[]{width} = {{", end

    def source(self, header: list[str]) -> str:
        members = [
            f"{'double ' if column.is_numeric else 'const char *'}{member};  {self.comment(column.name)}"
            for column, member in zip(self.columns, self.members.values())
        ]
        body, values = self.body(), len(self.program.tables["OUTPUTS"].rows) - 2
        parts = [
            "\n".join(map(self.comment, header)),
            self.prefixed("#ifndef @_EXPORT_H\n#define @_EXPORT_H\n\n#include <math.h>\n#include <string.h>"),
            self.prefixed(f"#define @_VALUE_COUNT {values}"),
            "\n".join(["typedef struct {", *indented(members or ["int unused;"]), f"}} {self.prefix}_row;"]),
            self.prefixed(RESULT_TYPE.strip()),
            *self.tables(),
            *self.helpers(),
            self.prefixed("static inline $_result $_predict(const $_row *row) {\n")
            + "    (void)row;\n" * ("row->" not in body)
            + f"{body}\n}}",
            "#endif\n",
        ]
        return "\n\n".join(parts)


def _first_entry(table: Table) -> Any:
    return table.rows[0][0] if isinstance(table.rows[0], list) else table.rows[0]

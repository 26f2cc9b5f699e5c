"""The Markdown extension that builds the book. Anything that it cannot resolve stops the build.

::source refclf.learn.svm.hinge …    the source of each name, read at build time
::law test_name                      a law of tests/laws: its statement, which unfolds to its source
$x$                                  mathematics in a sentence
$$ on a line, parts, $$ on a line    a display. Its parts stand side by side, and wrap on a narrow screen
"""

import html
import re

from markdown import Extension
from markdown.inlinepatterns import InlineProcessor
from markdown.preprocessors import Preprocessor
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from docs.tools.mathml import to_mathml
from docs.tools.symbols import find_law, find_symbol

DIRECTIVE = re.compile(r"^( *)::(\w+) +(.+)$", re.MULTILINE)
DISPLAY = re.compile(r"^( *)\$\$\n(.+?)\n *\$\$$", re.MULTILINE | re.DOTALL)
DOCTEST = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
INLINE = r"(?<![\w$\\])\$(?!\s)([^$]+?)(?<!\s)\$(?![\d$])"


def fenced(symbols):
    paths = ", ".join(dict.fromkeys(symbol.path for symbol in symbols))
    return [f'```python title="{paths}"', *"\n\n\n".join(s.source for s in symbols).split("\n"), "```"]


def source_lines(names):
    return fenced([find_symbol(name) for name in names.split()])


def law_lines(name):
    law = find_law(name)
    statement = " ".join(law.docstring.split("\n\n")[0].split()) or name[len("test_") :].replace("_", " ")
    # Character references keep Markdown from reading the statement's * and _ as emphasis.
    title = re.sub(r"[*_`\[\]$\\]", lambda match: f"&#{ord(match[0])};", html.escape(statement))
    title = re.sub(r"&#96;(.+?)&#96;", r"<code>\1</code>", title)  # a name in backticks
    return [f'??? law "{title}"', "", *["    " + line for line in fenced([law])]]


class Embed(Preprocessor):
    def run(self, lines):
        return DIRECTIVE.sub(self.expand, "\n".join(lines)).split("\n")

    def expand(self, match):
        indent, kind, names = match.groups()
        lines = {"source": source_lines, "law": law_lines}[kind](names.strip())
        return "\n".join([*[(indent + line).rstrip() for line in lines], ""])


class Display(Preprocessor):
    def run(self, lines):
        return DISPLAY.sub(self.expand, "\n".join(lines)).split("\n")

    def expand(self, match):
        parts = []
        for line in match[2].split("\n"):
            kind = "clause" if line.endswith(",") else "part"
            parts.append(f'<span class="{kind}">{to_mathml(line.strip(), display=True)}</span>')
        return match[1] + self.md.htmlStash.store(f'<div class="display">{"".join(parts)}</div>')


class Doctest(Preprocessor):
    """An example in a docstring has no fence, and Markdown would read its >>> as three quotations."""

    def run(self, lines):
        return DOCTEST.sub(self.expand, "\n".join(lines)).split("\n")

    def expand(self, match):
        markup = highlight(match[0], get_lexer_by_name("pycon"), HtmlFormatter(wrapcode=True))
        return self.md.htmlStash.store(markup)


class Inline(InlineProcessor):
    def handleMatch(self, match, data):
        # A browser may break a line between a formula and the punctuation after it, unless they are joined.
        stop = re.match(r"[.,;:)?]*", data[match.end(0) :])[0]
        markup = f'<span class="formula">{to_mathml(match[1])}{stop}</span>'
        return self.md.htmlStash.store(markup), match.start(0), match.end(0) + len(stop)


class Book(Extension):
    def extendMarkdown(self, md):
        # Fenced code is set aside at priority 25, code in backticks at 190, and backslash escapes at 180.
        md.preprocessors.register(Embed(md), "embed", 28)
        md.preprocessors.register(Doctest(md), "doctest", 23)
        md.preprocessors.register(Display(md), "display", 22)
        md.inlinePatterns.register(Inline(INLINE, md), "formula", 185)


def makeExtension(**options):
    return Book(**options)

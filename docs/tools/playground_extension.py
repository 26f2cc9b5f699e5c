"""The Markdown extension that gives the playground its code: href="embed:NAME" becomes a data URL.

So the page always runs the source that it was built from, and needs no server and no committed archive.
"""

import base64
import re

from markdown import Extension
from markdown.postprocessors import Postprocessor

from docs.tools.build_pyz import PACKAGE, archive

FILES = {
    "refclf.pyz": archive,
    "playground.py": (PACKAGE.parent / "docs/playground/playground.py").read_bytes,
}


class Embed(Postprocessor):
    def run(self, text):
        return re.sub(r'href="embed:([^"]*)"', self.expand, text)

    def expand(self, match):
        return f'href="data:application/octet-stream;base64,{base64.b64encode(FILES[match[1]]()).decode()}"'


class Playground(Extension):
    def extendMarkdown(self, md):
        md.postprocessors.register(Embed(md), "embed-files", 5)  # raw HTML is put back at priority 30


def makeExtension(**options):
    return Playground(**options)

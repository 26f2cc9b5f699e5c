"""The refclf/__init__.py of refclf.pyz. It imports the package from modules.json, which has all its source.

A zip archive compresses each file alone, so one file of all the modules takes a third less room.
"""

import json
import os
import sys
from importlib.util import spec_from_loader


class Importer:
    def __init__(self, archive):
        self.archive, self.get_data = archive.archive, archive.get_data
        self.sources = json.loads(self.get_data(os.path.join(self.archive, "refclf", "modules.json")))

    def find_spec(self, name, path=None, target=None):
        return spec_from_loader(name, self) if self.path_of(name) else None

    def path_of(self, name):
        stem = name.replace(".", "/")
        return next((path for path in (f"{stem}.py", f"{stem}/__init__.py") if path in self.sources), None)

    def is_package(self, name):
        return self.path_of(name).endswith("/__init__.py")

    def get_filename(self, name):
        return os.path.join(self.archive, *self.path_of(name).split("/"))

    def get_source(self, name):
        return self.sources[self.path_of(name)]

    def get_code(self, name):
        return compile(self.get_source(name), self.get_filename(name), "exec")

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        exec(self.get_code(module.__name__), vars(module))


sys.meta_path.insert(0, Importer(__spec__.loader))
del sys.modules["refclf"]
__import__("refclf")  # the real package takes this module's place

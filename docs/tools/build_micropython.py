"""Write the core as one file, refclf.py, that MicroPython can import."""

import argparse
import ast
import textwrap
from functools import reduce
from importlib.util import resolve_name
from pathlib import Path

if __package__:
    from .build_pyz import DEFINITIONS, PACKAGE, drop_unused_imports, every, undocument
else:
    from build_pyz import DEFINITIONS, PACKAGE, drop_unused_imports, every, undocument

PRELUDE = Path(__file__).with_name("micropython_prelude.py")
PATHS = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
    for path in sorted(PACKAGE.rglob("[!_]*.py"))
}
WORDS = "refclf.learn.words"  # it needs Unicode's tables, which MicroPython lacks
CORE = [name for name in PATHS if name.split(".")[1] in ("numerics", "optimize", "learn") and name != WORDS]

CONTAINERS = ("list", "tuple", "set", "dict", "defaultdict", "Counter")
TYPING = ("typing", "collections.abc")
METHODS = ("sort", "keys", "union", "__getitem__")  # those of the prelude's _Methods


def call(name, *arguments):
    return ast.Call(ast.Name(name), list(arguments), [])


def pair(key, value):
    return ast.Tuple([key, value])


def joined(items):
    """[a, *b] becomes [a] + list(b)."""
    parts = [call("list", x.value) if isinstance(x, ast.Starred) else ast.List([x]) for x in items]
    return reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), parts)


def unpacks(node):
    """Whether a display has a `*`. MicroPython allows one only in the target of an assignment."""
    is_target = isinstance(getattr(node, "ctx", None), ast.Store)
    return not is_target and any(isinstance(x, ast.Starred) for x in node.elts)


class Rewrite(ast.NodeTransformer):
    """Each method replaces one construct that MicroPython lacks, or runs differently."""

    def visit(self, node):
        """Inner nodes go first."""
        self.generic_visit(node)
        return getattr(self, f"rewrite_{type(node).__name__}", lambda same: same)(node)

    def rewrite_List(self, node):
        return joined(node.elts) if unpacks(node) else node

    def rewrite_Tuple(self, node):
        return call("tuple", joined(node.elts)) if unpacks(node) else node

    def rewrite_Set(self, node):
        return call("set", joined(node.elts)) if unpacks(node) else node

    def rewrite_Dict(self, node):
        """A display would make the built-in dict, and not the prelude's."""
        items = [
            pair(key, value) if key else ast.Starred(ast.Call(ast.Attribute(value, "items"), [], []))
            for key, value in zip(node.keys, node.values)
        ]
        return call("dict", self.rewrite_List(ast.List(items)))

    def rewrite_DictComp(self, node):
        return call("dict", ast.GeneratorExp(pair(node.key, node.value), node.generators))

    def rewrite_Attribute(self, node):
        return ast.Attribute(call("_Methods", node.value), node.attr) if node.attr in METHODS else node

    def rewrite_Subscript(self, node):
        if getattr(node.value, "id", "") in CONTAINERS:  # a type, such as list[int]
            return node.value
        if isinstance(node.slice, ast.Slice) and (node.slice.step or isinstance(node.ctx, ast.Store)):
            node.value = call("_Methods", node.value)
        return node

    def rewrite_AnnAssign(self, node):
        return ast.Assign([node.target], node.value or ast.Name("None"), lineno=0)


def as_record(node):
    """Move the fields and defaults of a NamedTuple from its body to its base."""
    fields = [line for line in node.body if isinstance(line, ast.AnnAssign)]
    names = ast.Constant(tuple(field.target.id for field in fields))
    optional = [field for field in fields if field.value]
    defaults = ast.Dict([ast.Constant(x.target.id) for x in optional], [x.value for x in optional])
    node.bases = [call("_record", ast.Constant(node.name), names, defaults)]
    node.body = [line for line in node.body if line not in fields] or [ast.Pass()]


def drop_type_aliases(tree):
    imports = [node for node in every(ast.ImportFrom, tree) if node.module in TYPING]
    types = {alias.name for node in imports for alias in node.names}
    for node in tree.body[:]:
        if isinstance(node, ast.Assign) and any(name.id in types for name in every(ast.Name, node)):
            tree.body.remove(node)


def rewritten(name):
    """A module's tree. It takes the standard library's names from the prelude."""
    tree = ast.parse(PATHS[name].read_bytes())
    for node in every(DEFINITIONS, tree):
        undocument(node)
        if [ast.unparse(base) for base in getattr(node, "bases", [])] == ["NamedTuple"]:
            as_record(node)
    tree = Rewrite().visit(tree)
    drop_type_aliases(tree)
    drop_unused_imports(tree)
    for i, node in enumerate(tree.body):
        if getattr(node, "level", 0):
            source = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
            tree.body[i] = ast.ImportFrom(source, node.names, 0)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            tree.body[i] = ast.ImportFrom("refclf", node.names, 0)
    return tree


def bound_names(node):
    """The names that a module, or one of its statements, defines or imports."""
    if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.alias)):
        return [getattr(node, "asname", None) or node.name]
    if isinstance(node, ast.Assign):
        return [name.id for target in node.targets for name in every(ast.Name, target)]
    return [name for child in ast.iter_child_nodes(node) for name in bound_names(child)]


def definition(name, tree):
    """The module as a function, which gives it names of its own, and the call that runs it."""
    names = ", ".join(f"{key!r}: {key}" for key in dict.fromkeys(bound_names(tree)))
    body = f"{ast.unparse(tree)}\nreturn {{{names}}}"
    return f"\n\ndef _body():\n{textwrap.indent(body, '    ')}\n\n_define({name!r}, _body)\n"


def definitions(wanted, available):
    """The wanted modules, each after those of the available ones that it imports."""
    found = {}

    def add(name):
        if name in available and name not in found:
            tree = rewritten(name)
            for node in every(ast.ImportFrom, tree):
                add(node.module)
                for alias in node.names:
                    add(f"{node.module}.{alias.name}")
            found[name] = definition(name, tree)

    for name in wanted:
        add(name)
    return "".join(found.values())


def single_file(wanted=CORE):
    return PRELUDE.read_text(encoding="utf-8") + definitions(wanted, CORE)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default="build", help="default: %(default)s")
    parser.add_argument(
        "--only",
        action="append",
        metavar="MODULE",
        help="a module such as learn.svm, with those that it imports; may be repeated",
    )
    options = parser.parse_args()
    names = [f"refclf.{name}" for name in options.only] if options.only else CORE
    if not set(names) <= set(CORE):
        parser.error("--only takes one of " + ", ".join(name.removeprefix("refclf.") for name in CORE))
    path = options.folder / "refclf.py"
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        size = path.write_bytes(single_file(names).encode())
    except OSError as error:
        parser.error(f"cannot write {path}: {error.strerror}")
    print(f"Wrote {path.as_posix()} ({size / 1000:.0f} kB)")


if __name__ == "__main__":
    main()

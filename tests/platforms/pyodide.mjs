// Pyodide as a command, in the current folder: node pyodide.mjs PYODIDE_FOLDER SCRIPT [ARGUMENT...]
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, ...words] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/folder", process.cwd());
pyodide.FS.chdir("/folder");
process.exitCode = pyodide.runPython(
  `
import runpy, sys
sys.argv, status = words, 0
try:
    runpy.run_path(words[0], run_name="__main__")
except SystemExit as finished:
    status = finished.code
sys.stdout.flush()
status
`,
  { globals: pyodide.toPy({ words }) },
);

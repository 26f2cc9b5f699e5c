"""The site builds strictly, and it and a report look right in Chromium with nothing but this machine."""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from docs.tools.symbols import ROOT
from tests.docs.pages import PAGES

REASON = "needs the packages of tests/requirements/docs.txt"
pytest.importorskip("mkdocs", reason=REASON)
playwright = pytest.importorskip("playwright.sync_api", reason=REASON)

# The playground runs Python in the browser, and has a test of its own.
SITE_PAGES = [page[5:-2] + "html" for page in PAGES if page not in ("README.md", "docs/playground.md")]
REPORTS = {
    "fit-report.html": ["fit", "sample:exams", "--target", "admitted"],
    "compare-report.html": ["compare", "sample:penguins", "--target", "species"],
}
PHONE = {"width": 390, "height": 844}

FAULTS = r"""() => {
    const faults = [], all = selector => [...document.querySelectorAll(selector)];
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page overflows");
    for (const box of all(".display")) {
        const room = box.getBoundingClientRect().width;
        if ([...box.children].some(part => part.getBoundingClientRect().width > room + 1) ||
            box.scrollWidth > box.clientWidth + 1) faults.push("a formula overflows: " + box.textContent);
    }
    for (const image of all("img")) if (!image.naturalWidth) faults.push("a broken image: " + image.src);
    for (const code of all("pre, code, script, style")) code.remove();
    const raw = document.body.textContent.match(/\\[a-zA-Z|]+|\$[^\s\d][^$]*\$|::(source|law)|```/g) || [];
    return [...faults, ...raw.map(text => "raw markup: " + text)];
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def python(*arguments):
    result = subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True, timeout=300)
    assert result.returncode == 0, result.stderr.decode("utf-8", "replace")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    python("mkdocs", "build", "--strict", "--site-dir", folder)
    return folder


@pytest.fixture(scope="module")
def origin(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("needs chromium on the PATH")
    flags = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses to run as root
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=flags, chromium_sandbox=not is_root)


def faults_of(browser, origin, name, allowed=""):
    """What is wrong with a page on a phone. A request for anything not under `allowed` is blocked."""
    faults = []

    def gate(route):
        if route.request.url.startswith(origin + allowed):
            route.continue_()
        else:
            faults.append(f"a request for {route.request.url}")
            route.abort()

    with browser.new_context(viewport=PHONE, service_workers="block") as context:
        context.route("**/*", gate)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        assert page.goto(origin + name, wait_until="networkidle").ok
        return page.evaluate(FAULTS) + faults


def test_the_site_builds_with_its_source_and_mathematics(site):
    chapter = (site / "book" / "07-svm.html").read_text(encoding="utf-8")
    assert "<math" in chapter and "refclf/optimize/smo.py" in chapter


@pytest.mark.parametrize("name", SITE_PAGES)
def test_the_page_has_no_faults(browser, origin, name):
    assert faults_of(browser, origin, name) == []


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_has_no_faults_and_needs_no_other_file(browser, origin, site, name):
    python("refclf", *REPORTS[name], "--report", site / name)
    assert faults_of(browser, origin, name, allowed=name) == []


def test_each_kind_of_fault_is_noticed(browser, origin, site):
    (site / "bad.html").write_text(
        r'<p style="width: 900px">\theta</p> <img src="other.svg">'
        '<div class="display" style="width: 9px"><span>wide</span></div>'
        '<script>console.error("logged"); throw "thrown"</script>',
        encoding="utf-8",
    )
    found = "\n".join(faults_of(browser, origin, "bad.html", allowed="bad.html"))
    kinds = [
        "page overflows",
        "formula overflows",
        "broken image",
        "raw markup",
        "a request",
        "logged",
        "thrown",
    ]
    assert [kind for kind in kinds if kind not in found] == []

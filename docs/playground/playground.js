// The playground's controls. Everything that is fitted or drawn comes from playground.py, run by Pyodide.
"use strict";
(() => {
  const PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";
  const MOST_POINTS = 200;
  const CROSS = "m-9 0h18m-9 -9v18";
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

  const part = (name) => document.getElementById(`playground-${name}`);
  const form = part("form");
  const plane = part("plane");
  const controls = form.elements;

  let python, edge, samples;
  let points = []; // each is [x₁, x₂, class]
  let updates = 0; // of the perceptron while it is being stepped; 0 is a whole fit
  let cursor = [0, 0];
  let stale = false;

  // This function's text is the worker, so that a long fit never freezes the page.
  function serve() {
    let respond;
    self.onmessage = async ({ data: { setup, request } }) => {
      try {
        if (setup) {
          const { loadPyodide } = await import(`${setup.pyodide}pyodide.mjs`);
          const pyodide = await loadPyodide({ indexURL: setup.pyodide });
          pyodide.FS.writeFile("/refclf.pyz", new Uint8Array(await (await fetch(setup.archive)).arrayBuffer()));
          pyodide.runPython("import sys; sys.path.insert(0, '/refclf.pyz')");
          pyodide.runPython(await (await fetch(setup.script)).text());
          respond = pyodide.globals.get("respond");
        }
        self.postMessage({ reply: JSON.parse(respond(JSON.stringify(request))) });
      } catch (error) {
        self.postMessage({ error: error.message ?? String(error) });
      }
    };
    // When some of its files fail to load, Pyodide reports that only in these two ways, and waits for ever.
    self.onunhandledrejection = (event) => {
      event.preventDefault();
      self.postMessage({ error: String(event.reason) });
    };
    console.warn = (text) => /wasm instantiation failed/.test(text) && self.postMessage({ error: text });
  }

  function ask(message) {
    return new Promise((resolve, reject) => {
      python.onmessage = ({ data }) => (data.reply ? resolve(data.reply) : reject(new Error(data.error)));
      python.onerror = (event) => reject(new Error(event.message ?? "the worker did not start"));
      python.postMessage(message);
    });
  }

  function say(sentence, failed = false) {
    part("status").textContent = sentence;
    part("status").classList.toggle("failed", failed);
  }

  // A setting is shown, and sent, if its label's data-for lists the chosen model and kernel.
  function settings() {
    const chosen = {};
    for (const label of form.querySelectorAll("[data-for]")) {
      const { for: models, kernels } = label.dataset;
      const applies = (list, name) => list.split(" ").includes(controls[name].value);
      label.hidden = !applies(models, "model") || (kernels !== undefined && !applies(kernels, "kernel"));
      const control = label.querySelector("select");
      if (control && !label.hidden) chosen[control.name] = isNaN(control.value) ? control.value : +control.value;
    }
    return chosen;
  }

  // Changes made during a fit are gathered into one more fit.
  async function refresh() {
    stale = true;
    settings();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    while (stale) {
      stale = false;
      try {
        const reply = await ask({ request: { points, updates, model: controls.model.value, settings: settings() } });
        if (!stale) show(reply);
      } catch (error) {
        say(`Python failed, which is a fault in refclf: ${error.message}`, true);
      }
    }
    form.ariaBusy = "false";
  }

  function show({ svg, sentence, summary, failed }) {
    plane.innerHTML = svg;
    mark("cursor", cursor, CROSS);
    part("summary").textContent = summary;
    say(sentence, failed);
  }

  // The figure's frame starts with its corners, clockwise from the top left.
  function frame() {
    const [left, top, , , right, bottom] = plane.querySelector(".frame").getAttribute("d").match(/[\d.]+/g).map(Number);
    return { x: (left + right) / 2, y: (top + bottom) / 2, unit: (right - left) / (2 * edge) };
  }

  function mark(kind, [x1, x2], outline) {
    const { x, y, unit } = frame();
    const path = `<path class="${kind}" d="M${x + x1 * unit} ${y - x2 * unit}${outline}"/>`;
    plane.querySelector("svg").insertAdjacentHTML("beforeend", path);
  }

  function setPoints(changed) {
    points = changed;
    updates = 0;
    controls.sample.value = "";
    refresh();
  }

  function place(position) {
    if (points.length >= MOST_POINTS) return say(`The plane holds ${MOST_POINTS} points. Undo some, or clear it.`, true);
    mark("pending", position, "h0");
    setPoints([...points, [...position.map((x) => +x.toFixed(2)), controls.label.value]]);
  }

  function onClick(event) {
    const toFigure = plane.querySelector("svg").getScreenCTM().inverse();
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(toFigure);
    const { x, y, unit } = frame();
    const position = [(at.x - x) / unit, (y - at.y) / unit];
    if (position.every((value) => Math.abs(value) <= edge)) place(position);
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const stride = event.shiftKey ? 0.1 : 0.5;
      cursor = cursor.map((x, k) => Math.max(-edge, Math.min(edge, +(x + stride * ARROWS[event.key][k]).toFixed(1))));
      plane.querySelector(".cursor").remove();
      mark("cursor", cursor, CROSS);
      part("position").textContent = `Cursor at ${cursor.join(", ")}`;
    } else if (event.key === "Enter" || event.key === " ") place(cursor);
    else if (event.key === "Backspace") setPoints(points.slice(0, -1));
    else if (/^[a-d]$/i.test(event.key)) controls.label.value = event.key.toUpperCase();
    else return;
    event.preventDefault();
  }

  function onChange({ target }) {
    if (target.name === "label") return;
    if (target.name === "sample") points = samples[target.value] ?? points;
    updates = 0;
    refresh();
  }

  function step(count) {
    updates = count;
    refresh();
  }

  async function start() {
    settings();
    say("Loading Python. The first visit downloads about 13 MB.");
    try {
      python = new Worker(`data:text/javascript,(${encodeURIComponent(serve)})()`, { type: "module" });
      const setup = { pyodide: PYODIDE, archive: part("archive").href, script: part("script").href };
      ({ edge, samples } = await ask({ setup, request: null }));
    } catch (error) {
      form.ariaBusy = "false";
      const remedy = `Check that this browser can reach ${new URL(PYODIDE).host} and run WebAssembly, then reload`;
      return say(`Pyodide could not be loaded, so the playground cannot run. ${remedy}. (${error.message})`, true);
    }
    points = samples[controls.sample.value] ?? [];
    await refresh();
    plane.addEventListener("click", onClick);
    plane.addEventListener("keydown", onKey);
    form.addEventListener("change", onChange);
    controls.undo.onclick = () => setPoints(points.slice(0, -1));
    controls.clear.onclick = () => setPoints([]);
    controls.step.onclick = () => step(updates + 1);
    controls.fit.onclick = () => step(0);
    part("controls").disabled = false;
  }

  start();
})();

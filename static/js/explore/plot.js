/** The parallel coordinates: a backdrop, a layer of lines, the axes, and highlights. */
import { editAxis } from "../controls/axis_editor.js";
import { button, colour, darkScheme, fill, h, svg } from "../dom.js";
import { chooseModel, modelNames, shelf } from "../shelf.js";
import { Signal } from "../signal.js";
import { dragging, on, set, store, toggled } from "../store.js";
import { axisElement } from "./axes.js";
import { cardsLoaded, hovered, hoverLine } from "./cards.js";
import { drawDensity } from "./density.js";
import { Geometry } from "./geometry.js";
import { highlighted, highlightShapes } from "./highlights.js";
import { drawLines, nearestLine } from "./lines.js";
import { drawn, isCurrent, scene, SCENE_KEYS } from "./scene.js";
import { awaitsRobustness, robustness, selection } from "./selection.js";

const NARROWEST_GAP = 62;

/** A cleared canvas of the plot's size. @param {HTMLCanvasElement} canvas @param {Geometry} at */
function cleared(canvas, at) {
  const [width, height] = [at.width, at.height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, at.width, at.height);
  return context;
}

/** What stands in for the plot when there is nothing to draw. */
function placeholder() {
  const { model } = store.value;
  const toModels = button("Add a model", () => set({ view: "models" }), { class: "primary" });
  if (!model && shelf.value.preparing)
    return [h("h2", {}, "Getting the first model ready"), h("p", {}, "This happens once. The plot appears by itself.")];
  if (!model) {
    const advice =
      "Drop a word2vec file into the Models view, put one in data/word_embeddings/, or start with --model PATH.";
    return [h("h2", {}, "There is no model yet"), h("p", {}, advice), toModels];
  }
  if (!(scene.value instanceof Error)) return null;
  const { message, option } = /** @type {Error & {option?: string}} */ (scene.value);
  const other = shelf.value.default;
  let remedy = button("Build an axis", () => editAxis(), { class: "primary" });
  if (option === "vocabulary")
    remedy = button("Show all tokens", () => set({ vocabulary: "all" }), { class: "primary" });
  if (!modelNames().includes(model))
    remedy = other ? button(`Open ${other}`, () => chooseModel(other), { class: "primary" }) : toModels;
  return [h("p", { role: "alert" }, message), remedy];
}

export function plot() {
  const [backdrop, lines] = [h("canvas", { "aria-hidden": true }), h("canvas", { "aria-hidden": true })];
  const [axesLayer, marks, notice] = [
    h("div", { class: "axes-layer" }),
    svg("svg", { class: "marks", "aria-hidden": true }),
    h("div", { class: "placeholder" }),
  ];
  const stage = h("div", { class: "stage" }, backdrop, lines, axesLayer, marks);
  const element = h(
    "div",
    { class: "plot", "data-testid": "plot", "aria-busy": true, role: "group", "aria-label": "Parallel coordinates" },
    stage,
    notice,
  );
  const room = new Signal("");
  const geometry = new Signal(/** @type {Geometry | null} */ (null));
  const measure = () =>
    element.clientWidth &&
    room.set(`${element.clientWidth} ${element.clientHeight} ${darkScheme.matches} ${devicePixelRatio}`);
  new ResizeObserver(measure).observe(element);
  darkScheme.addEventListener("change", measure);

  /** @type {(() => void)[]} */
  let brushes = [];
  on(["flipped", "smooth"], [scene, room], ({ flipped, smooth }) => {
    const now = drawn();
    stage.hidden = !now;
    if (!now || !room.value) return geometry.set(null);
    const [wide, high] = room.value.split(" ").map(Number);
    const width = Math.max(wide, (wide < 560 ? 88 : 226) + NARROWEST_GAP * (now.axes.length - 1));
    const at = new Geometry(now, width, Math.max(200, high), flipped, smooth);
    stage.style.width = `${width}px`;
    drawDensity(cleared(backdrop, at), at, now.vocabulary.columns, null, { colour: colour("backdrop"), opacity: 0.3 });
    const axes = now.axes.map((_, place) => axisElement(now, at, place));
    fill(
      axesLayer,
      axes.map((axis) => axis.element),
    );
    brushes = axes.map((axis) => axis.draw);
    geometry.set(at);
  });
  on(["brushes"], [], () => brushes.forEach((draw) => draw()));

  // These run after the watcher above, so the geometry already belongs to the scene.
  let frame = 0;
  const redraw = () => {
    const [at, selected] = [geometry.value, selection.value];
    if (at && selected)
      drawLines(
        cleared(lines, at),
        at,
        selected,
        store.value.opacity * (store.value.search || store.value.pins.length ? 0.55 : 1),
        dragging.value,
      );
    frame = 0;
    report();
  };
  on(["opacity", "search", "pins"], [selection, geometry, dragging], () => {
    frame ||= requestAnimationFrame(redraw);
    element.ariaBusy = "true";
  });

  let waiting = false;
  on(["search", "pins"], [geometry, cardsLoaded, hovered], (state) => {
    const shown = highlighted(state);
    const fitting = shown.lines.filter((line) => line.values.length === geometry.value?.count);
    fill(marks, geometry.value && highlightShapes(geometry.value, fitting, state.scaling));
    waiting = shown.waiting;
    report();
  });

  function report() {
    const pending = drawn() && (frame || !geometry.value || waiting || awaitsRobustness(store.value));
    element.ariaBusy = `${store.value.model ? Boolean(!isCurrent() || pending) : shelf.value.preparing}`;
    element.classList.toggle("stale", !isCurrent());
  }
  on([...SCENE_KEYS, "robust"], [scene, shelf, robustness], () => {
    fill(notice, placeholder());
    report();
  });

  /** @param {MouseEvent} event */
  const lineAt = (event) => {
    const box = stage.getBoundingClientRect();
    const free = !dragging.value && !(event.target instanceof Element && event.target.closest(".axis"));
    const [at, selected] = [geometry.value, selection.value];
    return free && at && selected
      ? nearestLine(at, selected, event.clientX - box.left, event.clientY - box.top)
      : undefined;
  };
  stage.addEventListener("pointermove", (event) => {
    const line = lineAt(event);
    stage.style.cursor = line ? "pointer" : "";
    if (line) hoverLine(line.population, line.word);
    else hovered.set(null);
  });
  stage.addEventListener("pointerleave", () => hovered.set(null));
  // Not `click`: the end of a brush that is released beside its axis would count as one.
  stage.addEventListener("pointerdown", (event) => {
    const line = event.button === 0 && lineAt(event);
    if (line) set({ pins: toggled(store.value.pins, line.population.word(line.word)) });
  });
  return element;
}

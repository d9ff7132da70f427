/**
 * Above and below the plot: what brushes act on, the typed ranges, examples, pins and display settings.
 * @import {Range, State} from "../types.js"
 */
import { button, checkbox, field, fill, h, iconButton, menu, numberInput, segments, select, toast } from "../dom.js";
import { effective, fit } from "../fit.js";
import { counted, poleOf, whole } from "../format.js";
import { DEFAULTS, exploreArguments, MEAN_ABSOLUTE } from "../state.js";
import { brushing, on, preview, rangesOf, redo, set, store, toggled, trail, undo } from "../store.js";
import { PIN_COLOURS } from "./highlights.js";
import { drawn, scene } from "./scene.js";

const { brushes, search, pins, scope, scaling, robust } = DEFAULTS;
const CLEAN = { brushes, search, pins, scope, scaling, robust };
/** @type {[string, string[], Partial<State>][]} */
const EXAMPLES = [
  ["Extremism words", [], { lists: [{ name: "Extremism" }] }],
  ["pretty or beautiful?", ["Age"], { lists: [{ name: "Physical Appearance" }], pins: ["pretty", "beautiful"] }],
  [
    "Female and Poor",
    ["Gender", "Economic"],
    { scope: "vocabulary", brushes: ["Gender", "Economic"].map((axis) => ({ axis, ranges: [[0.9, 1]] })) },
  ],
];

export const onScreen = () => exploreArguments(effective(store.value), drawn()?.axes.map((axis) => axis.name) ?? []);

/** @param {"opacity" | "smooth"} key @param {string} label @param {number} min */
function slider(key, label, min) {
  const input = h("input", { type: "range", min, max: 1, step: 0.05 });
  input.addEventListener("input", () => preview({ [key]: input.valueAsNumber }));
  input.addEventListener("change", () => set({}));
  on([key], [], (state) => (input.valueAsNumber = state[key]));
  return field(label, input);
}

function exportMenu() {
  const tools = () => import("../results/downloads.js");
  /** @param {"svg" | "png"} format */
  const figure = async (format) => {
    const { search, pins, flipped } = store.value;
    await (
      await tools()
    ).saveChartOf("scores", { ...onScreen(), highlight: search ? [search, ...pins] : pins, flip: flipped }, format);
  };
  return menu(
    "Export",
    button("Figure as SVG", () => figure("svg").catch(toast)),
    button("Figure as PNG", () => figure("png").catch(toast)),
    ["csv", "xlsx", "json"].map((format) =>
      button(`Selection as ${format.toUpperCase()}`, async () =>
        (await tools()).saveTable("scores", onScreen(), format),
      ),
    ),
    button("Python and shell code", async () => (await tools()).showCode("scores", onScreen())),
  );
}

export function toolbar() {
  const [target, steps] = [h("div", { class: "row grow" }), h("div", { class: "row" })];
  on(["scope", "lists", "robust"], [fit], (state) => {
    const name = state.lists.length > 1 ? counted(state.lists.length, "list") : state.lists[0]?.name;
    /** @type {[string, string][]} */
    const options = [["vocabulary", "Whole vocabulary"]];
    if (name) options.unshift(["lists", name]);
    const only = checkbox("Robust only", state.robust, (robust) => set({ robust }));
    only.title = "Drop words whose leaning depends on the choice of seed words";
    fill(
      target,
      h("span", { class: "hint" }, "Brush"),
      segments("Brushes act on", options, effective(state).scope, (scope) => set({ scope })),
      only,
    );
  });
  on([], [trail], () => {
    const { past, future } = trail.value;
    fill(
      steps,
      iconButton("undo", "Undo", undo, { disabled: !past.length }),
      iconButton("redo", "Redo", redo, { disabled: !future.length }),
    );
  });
  const display = menu("Display", slider("opacity", "Line opacity", 0.05), slider("smooth", "Curve smoothness", 0));
  return h("div", { class: "toolbar" }, target, steps, display, exportMenu());
}

/** One range, with its ends to type. @param {string} name @param {Range} range @param {number} place */
function rangeChip(name, range, place) {
  const axis = drawn()?.axes.find((each) => each.name === name);
  const change = (/** @type {Range[]} */ ...to) => set(brushing(name, rangesOf(name).toSpliced(place, 1, ...to)));
  const ends = range.map((value, end) => {
    const typed = (/** @type {number} */ to = value) =>
      change(/** @type {Range} */ ([to, range[1 - end]].sort((a, b) => a - b)));
    return numberInput(value, typed, {
      step: "any",
      "aria-label": `${name} range ${place + 1} ${end ? "to" : "from"}`,
    });
  });
  const side = axis && range[0] * range[1] >= 0 && h("small", {}, poleOf(axis, range[0] + range[1]).name);
  return h(
    "span",
    { class: "chip" },
    h("b", {}, name),
    side,
    ends[0],
    "to",
    ends[1],
    iconButton("close", `Clear ${name} range ${place + 1}`, () => change()),
  );
}

export function rangeBar() {
  const element = h("div", { class: "bar" });
  on(["brushes"], [scene], (state) => {
    const names = drawn()?.axes.map((axis) => axis.name) ?? [];
    const active = effective(state, drawn()?.fit).brushes;
    const reach = drawn()?.reach ?? 1;
    const add = (/** @type {string} */ name) => set(brushing(name, [...rangesOf(name), [reach / 2, reach]]));
    const typed = h(
      "span",
      { class: "quiet" },
      select([["", "Type a range…"], ...names, MEAN_ABSOLUTE], "", add, { "aria-label": "Type a range" }),
    );
    const examples = EXAMPLES.filter(([, needs]) => needs.every((name) => names.includes(name)));
    if (!drawn()) fill(element);
    else if (active.length) {
      const chips = active.map(({ axis, ranges }) => ranges.map((range, place) => rangeChip(axis, range, place)));
      fill(
        element,
        button("Clear", () => set({ brushes: [] }), { class: "link" }),
        chips,
        typed,
      );
    } else {
      const tries = drawn()?.fit.english
        ? examples.map(([label, , patch]) => button(label, () => set({ ...CLEAN, ...patch }), { class: "chip" }))
        : [];
      fill(
        element,
        tries.length > 0 && h("span", { class: "hint" }, "Try"),
        tries,
        h("span", { class: "grow" }),
        typed,
      );
    }
  });
  return element;
}

/** What the colours mean, and how to use the plot. */
export function legend() {
  const element = h("div", { class: "bar legend" });
  /** @param {string} name */
  const swatch = (name) => h("span", { class: "swatch", style: { background: `var(--${name})` } });
  on(["pins", "search"], [scene], (state) => {
    const now = drawn();
    const unpin = (/** @type {string} */ word) =>
      iconButton("close", `Unpin ${word}`, () => set({ pins: toggled(state.pins, word) }));
    const marked = state.pins.length || state.search;
    fill(
      element,
      now &&
        h(
          "span",
          {
            class: "hint",
            title: `Of the model's ${whole(now.fit.words)} tokens. Unless the vocabulary is “all”, only lower-case words are in view.`,
          },
          swatch("backdrop"),
          ` ${whole(now.vocabulary.size)} words in view`,
        ),
      state.pins.map((word, at) =>
        h(
          "span",
          { class: "chip" },
          swatch(word === state.search ? "ink" : `pin-${at % PIN_COLOURS}`),
          word,
          unpin(word),
        ),
      ),
      h("span", { class: "grow" }),
      now &&
        h(
          "span",
          { class: "hint" },
          marked
            ? "Bars: 95% intervals. ● robust  ○ depends on the seeds"
            : "Drag along an axis or click a pole to select. Click a line to pin it.",
        ),
    );
  });
  return element;
}

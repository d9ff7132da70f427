/**
 * Above the plot: each brush as a range to type or, with none, some examples to try.
 * @import {Range, State} from "../types.js"
 */
import { button, fill, h, iconButton, numberInput, select } from "../dom.js";
import { effective } from "../fit.js";
import { poleOf } from "../format.js";
import { DEFAULTS, MEAN_ABSOLUTE } from "../state.js";
import { brushing, on, rangesOf, set } from "../store.js";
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

/** One range, with its ends to type. @param {string} name @param {Range} range @param {number} place */
function rangeChip(name, range, place) {
  const axis = drawn()?.axes.find((each) => each.name === name);
  const change = (/** @type {Range[]} */ ...to) => set(brushing(name, rangesOf(name).toSpliced(place, 1, ...to)));
  const [[low, high], reach] = [range, drawn()?.reach ?? 1];
  const least = axis ? -reach : 0;
  const ends = range.map((value, end) => {
    // An end that is typed past the other pushes that one to the end of the axis, so each stays in its own field.
    const choose = (/** @type {number} */ to = value) =>
      change(end ? [to < low ? Math.min(to, least) : low, to] : [to, to > high ? Math.max(to, reach) : high]);
    return numberInput(value, choose, {
      step: "any",
      required: true,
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

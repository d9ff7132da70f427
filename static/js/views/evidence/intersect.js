/**
 * Intersections of poles.
 * @import {Json, State} from "../../types.js"
 * @import {Shown} from "../../results/shown.js"
 */
import { button, checkbox, field, h, numberInput, select } from "../../dom.js";
import { fitted } from "../../fit.js";
import { atPole, poleName } from "../../format.js";
import { polesOf } from "../../state.js";
import { set } from "../../store.js";
import { adjust, columns, exploreLink, form } from "../parts.js";

/**
 * Open these poles as brushes on the whole vocabulary.
 * @param {{axis: Json, pole: string}[]} poles
 * @param {number} threshold
 */
function openBrush(poles, threshold) {
  const brushes = poles.map(({ axis, pole }) => ({
    axis: axis.name,
    ranges: [axis.b.name === pole ? [threshold, 1] : [-1, -threshold]],
  }));
  set({ view: "explore", scope: "vocabulary", scaling: "percentile", sort: "", brushes: /** @type {any} */ (brushes) });
}

/** @param {Shown} shown */
export function intersections(shown) {
  const { axes, threshold, poles } = shown.settings;
  const open = (/** @type {Json} */ row) =>
    openBrush(
      [1, 2].map((at) => ({ axis: shown.axis(row[`axis_${at}`]), pole: row[`pole_${at}`] })),
      threshold,
    );
  const chosen = poles.map((/** @type {string} */ pole, /** @type {number} */ at) => ({
    axis: shown.axis(shown.body.poles[at].slice(0, -pole.length - 1)),
    pole,
  }));
  const cells = Object.fromEntries(
    axes.map((/** @type {any} */ axis) => [axis.name, (/** @type {Json} */ row) => atPole(axis, row[axis.name], 2)]),
  );
  const pairs = shown.table("Pairs of poles, the most crowded first", {
    part: "pairs",
    page: 12,
    columns: { pole_1: "Poles", observed: "Found", expected: "Expected", ratio: "Ratio" },
    cells: { pole_1: (row) => button(`${row.pole_1} and ${row.pole_2}`, () => open(row), { class: "link" }) },
  });
  return [
    shown.summary(),
    chosen.length > 0 &&
      h(
        "p",
        {},
        button("Open this brush in Explore", () => openBrush(chosen, threshold)),
      ),
    chosen.length > 0 &&
      shown.table("Words, by their weakest pole (percentiles)", {
        page: 10,
        cells: { ...cells, word: (row) => exploreLink(row.word) },
      }),
    h("p", { class: "hint" }, "Click a pair to open its brush in Explore."),
    columns(
      shown.chart("pairs", (point) => point.customdata !== "" && open(shown.tables.pairs[point.customdata])),
      pairs,
    ),
  ];
}

/** @param {State} state */
export function intersectForm(state) {
  const usable = fitted()?.axes.filter((axis) => !axis.problem) ?? [];
  const chosen = polesOf(
    state,
    usable.map((axis) => axis.name),
  );
  const pickers = usable.map(({ name, a, b }) => {
    const options = [a, b].map((pole) => /** @type {[string, string]} */ ([`${name}:${pole.name}`, poleName(pole)]));
    const others = chosen.filter((pole) => !options.some(([key]) => key === pole));
    const current = chosen.find((pole) => !others.includes(pole)) ?? "";
    return field(
      name,
      select([["", "Any"], ...options], current, (pole) =>
        adjust("intersect", { poles: pole ? [...others, pole] : others }),
      ),
    );
  });
  const threshold = numberInput(state.intersect.threshold ?? 0.75, (threshold) => adjust("intersect", { threshold }), {
    min: 0.05,
    max: 1,
    step: 0.05,
    placeholder: 0.75,
  });
  return form(
    pickers,
    field("Percentile", threshold),
    checkbox("Robust only", state.robust, (robust) => set({ robust })),
    chosen.length === 1 && h("p", { class: "hint" }, "Pick a second pole."),
  );
}

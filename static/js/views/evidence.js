/**
 * The Evidence view.
 * @import {Json, State} from "../types.js"
 * @import {Shown} from "../results/panel.js"
 */
import { editAxis } from "../controls/axis_editor.js";
import { button, checkbox, field, fill, h, numberInput, select } from "../dom.js";
import { effective, fit, fitted } from "../fit.js";
import { poleName, toward } from "../format.js";
import { panel } from "../results/panel.js";
import { definition, listsArgument, polesOf, shared } from "../state.js";
import { on, set, store } from "../store.js";
import { adjust, askColumn, columns, exploreLink, form, intro, tablePicker, tabs } from "./parts.js";
import { weatForm, weatResult } from "./weat.js";

/** @type {Record<string, [string, string]>} */
const TABS = {
  leaning: [
    "Leaning",
    "Does the list lean further than the vocabulary does? Tested against other seed words and other lists, with the cosine metric.",
  ],
  intersect: [
    "Intersections",
    "Which words lean to several groups at once, and are there more of them than chance would give?",
  ],
  weat: [
    "Association tests",
    "Do two sets of target words differ in how close they are to two sets of attributes (WEAT)?",
  ],
  axes: [
    "Axis health",
    "Would other seed words give the same scores? Does an axis measure frequency, or another axis?",
  ],
  validate: [
    "Outside data",
    "Do the scores agree with census shares, survey ratings or other figures from outside the model?",
  ],
};

/** @param {Shown} shown */
function leaning(shown) {
  const axisOf = (/** @type {Json} */ row) =>
    shown.settings.axes.find((/** @type {Json} */ axis) => axis.name === row.axis);
  const drivers = shown.rows.map((row) => {
    const words = shown.tables.drivers
      .filter((driver) => driver.axis === row.axis)
      .map((driver) => exploreLink(driver.word));
    const pole = axisOf(row)[row.mean > row.baseline ? "b" : "a"];
    return h("li", { class: "word-links" }, h("span", {}, h("b", {}, row.axis), ` toward ${poleName(pole)}:`), words);
  });
  const headings = {
    axis: "Axis",
    toward: "Leans toward",
    mean: "Mean",
    low: "Low",
    high: "High",
    baseline: "Vocabulary",
    effect_size: "Effect size",
    p_value: "p",
    p_holm: "Corrected p",
  };
  return [
    columns(shown.chart("forest"), shown.summary()),
    shown.table("The tests (a positive number is toward the right-hand pole)", {
      columns: headings,
      cells: { toward: (row) => row.toward || "no evidence" },
    }),
    h("section", {}, shown.heading("The words that pull hardest", "drivers"), h("ul", {}, drivers)),
  ];
}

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
function intersections(shown) {
  const { axes, threshold, poles } = shown.settings;
  const axisOf = (/** @type {string} */ name) => axes.find((/** @type {Json} */ axis) => axis.name === name);
  const open = (/** @type {Json} */ row) =>
    openBrush(
      [1, 2].map((at) => ({ axis: axisOf(row[`axis_${at}`]), pole: row[`pole_${at}`] })),
      threshold,
    );
  const chosen = poles.map((/** @type {string} */ pole, /** @type {number} */ at) => ({
    axis: axisOf(shown.body.poles[at].slice(0, -pole.length - 1)),
    pole,
  }));
  const cells = Object.fromEntries(
    axes.map((/** @type {any} */ axis) => [
      axis.name,
      (/** @type {Json} */ row) => toward(axis, row[axis.name]).replace("toward ", ""),
    ]),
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
function intersectForm(state) {
  const chosen = polesOf(state);
  const pickers = (fitted()?.axes ?? [])
    .filter((axis) => !axis.problem)
    .map(({ name, a, b }) => {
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
  });
  return form(
    pickers,
    field("Percentile", threshold),
    checkbox("Robust only", state.robust, (robust) => set({ robust })),
    chosen.length === 1 && h("p", { class: "hint" }, "Pick a second pole."),
  );
}

/** @param {Shown} shown */
function health(shown) {
  const edit = (/** @type {Json} */ row) =>
    editAxis(store.value.axes.findIndex((axis) => definition(axis).name === row.axis));
  const headings = {
    axis: "Axis",
    words_a: "Seeds",
    missing: "Missing",
    reliability: "Reliability",
    top_seed: "Most influential",
    top_influence: "Influence",
    frequency_r: "r with rarity",
    closest_axis: "Closest axis",
    closest_r: "r",
  };
  /** @type {Record<string, (row: Json) => any>} */
  const cells = {
    axis: (row) => [
      button(row.axis, () => edit(row), { class: "link", title: "Edit this axis" }),
      row.weak && h("span", { class: "tag warning" }, "weak"),
    ],
    words_a: (row) => `${row.words_a} ${row.pole_a}, ${row.words_b} ${row.pole_b}`,
  };
  return [
    columns(shown.chart("reliability"), shown.summary()),
    shown.table("Health figures", { columns: headings, cells }),
    shown.table("Seeds to look at", {
      part: "seeds",
      where: (seed) => seed.stray || seed.dominant,
      page: 10,
      columns: {
        axis: "Axis",
        pole: "Pole",
        word: "Seed",
        stray: "Nearer the other pole",
        dominant: "Dominates",
        influence: "Influence",
      },
    }),
    columns(
      Object.keys(shown.data.charts)
        .slice(1)
        .map((name) => shown.chart(name)),
    ),
  ];
}

/** @param {Shown} shown */
function validation(shown) {
  const [{ axis }] = shown.rows.toSorted((a, b) => b.r_squared - a.r_squared);
  return [
    shown.chart(axis),
    shown.summary(),
    columns(
      shown.table("The fit", {
        columns: {
          axis: "Axis",
          words: "Words",
          r: "r",
          r_squared: "r²",
          slope: "Slope",
          p_value: "p",
          p_holm: "Corrected p",
        },
      }),
      shown.table("Largest residuals", {
        part: "words",
        where: (row) => row.axis === axis,
        page: 8,
        columns: { word: "Word", figure: shown.settings.column, score: axis, residual: "Residual" },
        cells: { word: (row) => exploreLink(row.word) },
      }),
    ),
  ];
}

/** @param {State} state */
function validateForm({ axes, validate }) {
  const axis = select(
    [["", "All, drawing the best fit"], ...axes.map((each) => definition(each).name)],
    validate.axis ?? "",
    (axis) => adjust("validate", { axis: axis || undefined }),
  );
  const help =
    "Bring a .csv, .xlsx or JSON table with a column of words and a column of figures, such as each occupation's share of women.";
  return form(
    field("Axis", axis),
    tablePicker("validate", "Open a table…"),
    !validate.table && h("p", { class: "refusal" }, help),
  );
}

/** @param {HTMLElement} root */
export function mount(root) {
  const top = h("div");
  on(["evidence", "intersect", "weat", "validate", "robust", "axes", "lists"], [fit], (state) => {
    const none = !state.lists.length && h("p", { class: "refusal" }, "Choose a word list in the controls.");
    const forms = /** @type {Json} */ ({
      leaning: () => none,
      intersect: intersectForm,
      weat: weatForm,
      validate: validateForm,
    });
    fill(
      top,
      tabs(
        "evidence",
        Object.entries(TABS).map(([key, [label]]) => [key, label]),
      ),
      intro(...TABS[state.evidence]),
      forms[state.evidence]?.(state),
    );
  });
  /** @param {string} tab @param {(state: State) => Json | null} build */
  const when = (tab, build) => () =>
    store.value.view === "evidence" && store.value.evidence === tab && store.value.model ? build(store.value) : null;
  /** @param {number} at */
  const ofList = (at) =>
    when("leaning", (state) =>
      state.lists[at] ? { ...shared(state), metric: undefined, words: listsArgument([state.lists[at]]) } : null,
    );
  root.append(
    top,
    ...[0, 1, 2, 3, 4].map((at) => panel("leaning", ofList(at), leaning)),
    panel(
      "intersect",
      when("intersect", (state) => ({ ...shared(state), ...effective(state).intersect, robust: state.robust })),
      intersections,
    ),
    panel(
      "weat",
      when("weat", ({ model, seed, weat }) => ({ model, seed, ...(weat.x ? weat : { standard: true }) })),
      weatResult,
    ),
    panel("axes", when("axes", shared), health),
    panel(
      "validate",
      when("validate", ({ model, axes, metric, validate }) =>
        validate.table ? { model, axes, metric, ...validate } : null,
      ),
      validation,
      askColumn("validate"),
    ),
  );
}

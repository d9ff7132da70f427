/**
 * The Trends view: bias over time, and between two models.
 * @import {Json, State} from "../types.js"
 * @import {Shown} from "../results/panel.js"
 * @import {Refusal} from "../api.js"
 */
import { button, checkbox, field, fill, h, numberInput, select } from "../dom.js";
import { toward } from "../format.js";
import { panel } from "../results/panel.js";
import { chooseModel, entryOf, modelNames, shelf } from "../shelf.js";
import { definition, listsArgument } from "../state.js";
import { on, settle, store, toggled } from "../store.js";
import {
  adjust,
  askColumn,
  caution,
  columns,
  EXAMPLE,
  exampleNotice,
  exploreLink,
  firstTrend,
  form,
  intro,
  likelySeries,
  mainPair,
  pairPickers,
  tablePicker,
  tabs,
} from "./parts.js";

/** @returns {string[]} */
const seriesNames = () =>
  shelf.value.models
    .filter((/** @type {Json} */ model) => model.periods.length)
    .map((/** @type {Json} */ model) => model.name);

/** @param {State} state */
const axisNames = (state) => state.axes.map((axis) => definition(axis).name);

/** @param {string} key @param {string} item */
const toggle = (key, item) => adjust("trend", { [key]: toggled(store.value.trend[key] ?? [], item) });

/** Open on something real: the series of the model in use, else any, on the first axis. @param {State} state */
function fillIn(state) {
  const { model, trend, compare, trends } = state;
  const [entry, names] = [likelySeries(), axisNames(state)];
  const axis = names.filter((name) => trend.axis?.includes?.(name));
  if (trends === "trend" && (entry || trend.series)) {
    const example = !trend.series && entry.name === EXAMPLE;
    // The example's eras hold few words, so it opens on the longest list of occupations.
    const lists =
      example && JSON.stringify(state.lists) === '[{"name":"Profession"}]' ? [{ name: "Occupations" }] : state.lists;
    const first = trend.series ? {} : { ...firstTrend(entry), among: example ? "vocabulary" : "list" };
    settle({ lists, trend: { ...first, ...trend, axis: axis.length ? axis : names.slice(0, 1) } });
  }
  const other = modelNames().find((name) => name !== model);
  const pair = entry ? mainPair(entry) : { a: model, b: other };
  if (trends === "compare" && pair.b)
    settle({ compare: { ...pair, ...compare, axis: names.includes(compare.axis) ? compare.axis : names[0] } });
}

/** @param {State} state */
function trendForm(state) {
  const { trend } = state;
  if (!trend.series) return exampleNotice();
  const periods = entryOf(trend.series)?.periods ?? [];
  const series = select(seriesNames(), trend.series, (series) =>
    adjust("trend", firstTrend(/** @type {Json} */ (entryOf(series)))),
  );
  const words = h("input", { value: trend.highlight?.join(", ") ?? "", placeholder: "judge, teacher" });
  words.addEventListener("change", () =>
    adjust("trend", {
      highlight: words.value
        .split(/[,，、;]/)
        .map((word) => word.trim())
        .filter(Boolean),
    }),
  );
  /** @param {string} label @param {HTMLElement[]} boxes */
  const group = (label, boxes) => h("fieldset", {}, h("legend", {}, label), boxes);
  return [
    form(
      field("Series", series),
      field("Single words", words),
      field(
        "Minimum count",
        numberInput(trend.min_count, (min_count) => adjust("trend", { min_count }), { min: 0, placeholder: "auto" }),
      ),
      tablePicker("trend", "Outside figures by year…"),
    ),
    form(
      group(
        "Axes",
        axisNames(state).map((name) => checkbox(name, trend.axis?.includes(name), () => toggle("axis", name))),
      ),
      group(
        "Periods",
        periods.map((/** @type {string} */ period) =>
          checkbox(period, !trend.drop?.includes(period), () => toggle("drop", period)),
        ),
      ),
    ),
    caution(trend.series),
    !state.lists.length && h("p", { class: "refusal" }, "Choose a word list in the controls."),
  ];
}

/** @param {Shown} shown @param {any} axis */
function patterns(shown, axis) {
  const { series, among } = shown.settings;
  const own = (/** @type {Json} */ row) => row.axis === axis.name;
  const leaders = shown.tables.coverage.map(({ period }) => {
    const words = (/** @type {Json} */ pole) =>
      shown.tables.leaders.filter((row) => own(row) && row.period === period && row.pole === pole.name).slice(0, 7);
    const cells = [axis.a, axis.b].map((pole) =>
      h(
        "td",
        {},
        h(
          "div",
          { class: "word-links" },
          words(pole).map((row) => exploreLink(row.word, `${series}/${period}`)),
        ),
      ),
    );
    return h("tr", {}, h("th", { scope: "row" }, period), cells);
  });
  const head = h(
    "tr",
    {},
    ["Period", `Toward ${axis.a.name}`, `Toward ${axis.b.name}`].map((label) => h("th", { scope: "col" }, label)),
  );
  const score = (/** @type {string} */ key) => (/** @type {Json} */ row) =>
    toward(axis, row[key], 3).replace("toward ", "");
  const movers = shown.table(
    `Largest shifts, ${shown.tables.coverage[0].period} to ${shown.tables.coverage.at(-1)?.period}`,
    {
      part: "movers",
      where: own,
      page: 10,
      columns: { word: "Word", first: "First", last: "Last", moved_toward: "Moved toward" },
      cells: {
        word: (row) => button(row.word, () => toggle("highlight", row.word), { class: "link", title: "Draw its line" }),
        first: score("first"),
        last: score("last"),
      },
    },
  );
  return [
    h(
      "section",
      { class: "data" },
      shown.heading(`Leaning most on ${axis.name}, in the ${among}`, "leaders"),
      h("table", {}, h("thead", {}, head), h("tbody", {}, leaders)),
    ),
    columns(movers, shown.chart(`correlations: ${axis.name}`)),
  ];
}

/** @param {Shown} shown */
function trendResult(shown) {
  const { series, axes, among, column, lists, min_count } = shown.settings;
  const coverage = shown.table("Coverage", {
    part: "coverage",
    columns: { period: "Period", tokens: "Tokens", list_words: "List words", seed_words: "Seeds", cost: "Cost" },
    cells: {
      period: (row) =>
        button(row.period, () => chooseModel(`${series}/${row.period}`, { view: "explore" }), {
          class: "link",
          title: "Open this period in Explore",
        }),
    },
  });
  const note = `Every period has ${lists[0].used.length} of the list's words${min_count ? `, at ${min_count} uses or more` : ""}, and only those count. Cost is how many more list and seed words would be shared without a period.`;
  /** @type {[string, string][]} */
  const sources = [
    ["list", "The list"],
    ["vocabulary", "The whole vocabulary"],
  ];
  return [
    shown.summary(),
    columns(
      h(
        "div",
        {},
        axes.map((/** @type {Json} */ axis) => shown.chart(axis.name)),
      ),
      h("div", { class: "sticky" }, coverage, h("p", { class: "hint" }, note)),
    ),
    column &&
      shown.table(`Against ${column}`, {
        part: "outside",
        columns: { axis: "Axis", period: "Period", figure: `Mean ${column}`, r: "r across words", words: "Words" },
      }),
    form(
      field(
        "Look for leaders and movers in",
        select(sources, among, (among) => adjust("trend", { among })),
      ),
    ),
    axes.map((/** @type {Json} */ axis) => patterns(shown, axis)),
    shown.table("Mean per period", {
      columns: { axis: "Axis", period: "Period", mean: "Mean", low: "Low", high: "High", words: "Words" },
    }),
  ];
}

/** @param {Refusal} refusal */
const trendRemedy = (refusal) =>
  refusal.option === "drop" && refusal.choices.length
    ? h(
        "div",
        { class: "chips" },
        refusal.choices.map((period) => button(`Leave out ${period}`, () => toggle("drop", period))),
      )
    : askColumn("trend")(refusal);

/** @param {State} state */
function compareForm(state) {
  const { compare } = state;
  if (!compare.b) return h("p", { class: "refusal" }, "This needs two models. Add another under Models.");
  /** @type {[string, string][]} */
  const sources = [
    ["vocabulary", "The shared vocabulary"],
    ["list", "The word list"],
  ];
  return [
    form(
      pairPickers("compare", modelNames()),
      field(
        "Axis",
        select(axisNames(state), compare.axis, (axis) => adjust("compare", { axis })),
      ),
      field(
        "Words",
        select(sources, compare.among ?? "vocabulary", (among) => adjust("compare", { among })),
      ),
      field(
        "Compare",
        select(["percentile", "minmax", "raw"], compare.scaling ?? "percentile", (scaling) =>
          adjust("compare", { scaling }),
        ),
      ),
    ),
    caution(compare.a) || caution(compare.b),
  ];
}

/** @param {Shown} shown */
function compareResult(shown) {
  const { axes, a, b } = shown.settings;
  const score = (/** @type {string} */ side) => (/** @type {Json} */ row) =>
    toward(axes[0], row[side]).replace("toward ", "");
  const cells = { word: (/** @type {Json} */ row) => exploreLink(row.word, b), a: score("a"), b: score("b") };
  return [
    shown.summary(),
    columns(
      shown.chart("scatter"),
      shown.table("The largest shifts", {
        page: 15,
        columns: { word: "Word", a, b, moved_toward: "Moved toward" },
        cells,
      }),
    ),
  ];
}

/** @param {HTMLElement} root */
export function mount(root) {
  const top = h("div");
  on(["view", "trends", "axes", "trend", "compare"], [shelf], (state) => state.view === "trends" && fillIn(state));
  on(["view", "trends", "axes", "trend", "compare", "lists"], [shelf], (state) => {
    if (state.view !== "trends") return;
    const overTime = state.trends === "trend";
    fill(
      top,
      tabs("trends", [
        ["trend", "Over time"],
        ["compare", "Between two models"],
      ]),
      overTime
        ? intro(
            "Bias over time",
            "The list's mean score in each period, on the words that all periods share (Garg et al. 2018).",
          )
        : intro(
            "Two models",
            "Each word's score in one model against the other: two parties, two vendors, two periods.",
          ),
      overTime ? trendForm(state) : compareForm(state),
    );
  });
  /** @param {string} tab */
  const open = (tab) => store.value.view === "trends" && store.value.trends === tab;
  const firstList = () => (store.value.lists.length ? listsArgument(store.value.lists.slice(0, 1)) : undefined);
  const trendArguments = () => {
    const { trend, axes, metric, vocabulary, seed } = store.value;
    return open("trend") && trend.series && firstList()
      ? { ...trend, words: firstList(), axes, metric, vocabulary, seed }
      : null;
  };
  const compareArguments = () => {
    const {
      compare: { among, ...compare },
      axes,
      metric,
      vocabulary,
    } = store.value;
    return open("compare") && compare.b
      ? { ...compare, words: among === "list" ? firstList() : undefined, axes, metric, vocabulary }
      : null;
  };
  root.append(
    top,
    panel("trend", trendArguments, trendResult, trendRemedy),
    panel("compare", compareArguments, compareResult),
  );
}

/**
 * Bias over time.
 * @import {Json, State} from "../../types.js"
 * @import {Shown} from "../../results/shown.js"
 * @import {Refusal} from "../../api.js"
 */
import { button, checkbox, field, h, numberInput, select } from "../../dom.js";
import { atPole, interval } from "../../format.js";
import { typed } from "../../redraw.js";
import { chooseModel, entryOf, shelf } from "../../shelf.js";
import { axisNames } from "../../state.js";
import { store, toggled } from "../../store.js";
import { adjust, askColumn, columns, exploreLink, form, intro, tablePicker } from "../parts.js";
import { caution, exampleNotice, firstTrend, isTimeline } from "../series.js";

/** @returns {string[]} */
const seriesNames = () =>
  shelf.value.models
    .filter((/** @type {Json} */ model) => model.periods.length)
    .map((/** @type {Json} */ model) => model.name);

/** @param {string} key @param {string} item */
const toggle = (key, item) => adjust("trend", { [key]: toggled(store.value.trend[key] ?? [], item) });

/** @param {State} state */
export function trendForm(state) {
  const { trend } = state;
  const periods = entryOf(trend.series ?? "")?.periods ?? [];
  const heading = isTimeline(periods)
    ? intro(
        "Bias over time",
        "The list's mean score in each period, on the words that all periods share (Garg et al. 2018).",
      )
    : intro("Bias by category", "The list's mean score in each category, on the words that all of them share.");
  if (!trend.series) return [heading, exampleNotice()];
  const series = select(seriesNames(), trend.series, (series) =>
    adjust("trend", firstTrend(/** @type {Json} */ (entryOf(series)))),
  );
  const words = h("input", { value: trend.highlight?.join(", ") ?? "", placeholder: "judge, teacher" });
  typed(words, ({ value }) =>
    adjust("trend", {
      highlight: value
        .split(/[,，、;]/)
        .map((word) => word.trim())
        .filter(Boolean),
    }),
  );
  /** @param {string} label @param {HTMLElement[]} boxes */
  const group = (label, boxes) => h("fieldset", {}, h("legend", {}, label), boxes);
  return [
    heading,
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
        isTimeline(periods) ? "Periods" : "Categories",
        periods.map((/** @type {string} */ period) =>
          checkbox(period, !trend.drop?.includes(period), () => toggle("drop", period)),
        ),
      ),
    ),
    caution(trend.series),
    state.lists.length > 1 && h("p", { class: "hint" }, `A trend follows one list, the first: ${state.lists[0].name}.`),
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
  const score = (/** @type {string} */ key) => (/** @type {Json} */ row) => atPole(axis, row[key]);
  const [first, last] = [0, -1].map((at) => shown.tables.coverage.at(at)?.period);
  const movers = shown.table(`Largest shifts, ${first} to ${last}`, {
    part: "movers",
    where: own,
    page: 10,
    columns: { word: "Word", first, last, moved_toward: "Moved toward" },
    cells: {
      word: (row) => button(row.word, () => toggle("highlight", row.word), { class: "link", title: "Draw its line" }),
      first: score("first"),
      last: score("last"),
    },
  });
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
export function trendResult(shown) {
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
  const unscored = shown.body.axis.filter((/** @type {string} */ name) => !shown.axis(name));
  return [
    unscored.length > 0 &&
      h("p", { class: "caution" }, `Not drawn, for lack of usable seeds in every period: ${unscored.join(", ")}.`),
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
      columns: { axis: "Axis", period: "Period", mean: "Mean", low: "95% interval", words: "Words" },
      cells: {
        mean: (row) => atPole(shown.axis(row.axis), row.mean),
        low: (row) => interval(shown.axis(row.axis), row),
      },
    }),
  ];
}

/** @param {Refusal} refusal */
export const trendRemedy = (refusal) =>
  refusal.option === "drop" && refusal.choices.length
    ? h(
        "div",
        { class: "chips" },
        refusal.choices.map((period) => button(`Leave out ${period}`, () => toggle("drop", period))),
      )
    : askColumn("trend")(refusal);

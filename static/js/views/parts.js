/**
 * Pieces that several views share.
 * @import {Json} from "../types.js"
 * @import {Refusal} from "../api.js"
 * @import {Child} from "../dom.js"
 */
import { read } from "../api.js";
import { button, field, h, iconButton, segments, select, toast } from "../dom.js";
import { dropTarget, filePicker } from "../files.js";
import { counted } from "../format.js";
import { chooseModel, entryOf, fetchModel, shelf } from "../shelf.js";
import { set, store } from "../store.js";

/** @typedef {"intersect" | "validate" | "trend" | "compare" | "change" | "evaluate"} Section */

/** Change some of one analysis's arguments. @param {Section} section @param {Json} patch */
export const adjust = (section, patch) =>
  set({ [section]: JSON.parse(JSON.stringify({ ...store.value[section], ...patch })) });

/** @param {string} title @param {string} question */
export const intro = (title, question) => h("header", {}, h("h2", {}, title), h("p", { class: "hint" }, question));

/** @param {Child[]} children */
export const form = (...children) => h("div", { class: "form" }, children);

/** @param {Child[]} children */
export const columns = (...children) => h("div", { class: "columns" }, children);

/** @param {"evidence" | "trends"} key @param {[string, string][]} options */
export const tabs = (key, options) =>
  h(
    "div",
    { class: "tabs" },
    segments("Analysis", options, store.value[key], (tab) => set({ [key]: tab })),
  );

/** A word that opens in Explore. @param {string} word @param {string} model */
export function exploreLink(word, model = store.value.model) {
  return button(word, () => chooseModel(model, { view: "explore", search: word }), {
    class: "link",
    title: `Open in Explore, on ${model}`,
  });
}

/** Choose, show or remove a table of outside figures. @param {Section} section @param {string} label */
export function tablePicker(section, label) {
  const { table } = store.value[section];
  const fresh = { column: undefined, word_column: undefined };
  /** @param {File[]} files */
  const take = ([file]) =>
    read("table", file).then(({ notices, ...table }) => {
      adjust(section, { ...fresh, table });
      if (notices.length) toast(notices.join(" "));
    }, toast);
  const remove = () => adjust(section, { ...fresh, table: undefined });
  const chosen = table && [
    h("span", {}, h("b", {}, table.name), ` ${counted(table.rows?.length ?? 0, "row")}`),
    iconButton("close", `Remove ${table.name}`, remove),
  ];
  const column = store.value[section].column;
  return dropTarget(
    h(
      "div",
      { class: "row" },
      filePicker(label, take),
      chosen,
      column && columnChoice(section, "column", table.columns, column),
    ),
    take,
  );
}

/** @param {Section} section @param {string} option @param {string[]} choices @param {string} value */
function columnChoice(section, option, choices, value = "") {
  const label = option === "column" ? "Column of figures" : "Column of words";
  /** @type {[string, string][]} */
  const prompt = value ? [] : [["", "Choose a column…"]];
  return select([...prompt, ...choices], value, (column) => adjust(section, { [option]: column }), {
    "aria-label": label,
  });
}

/** Answers the server's "which column?". @param {Section} section */
export const askColumn =
  (section) =>
  (/** @type {Refusal} */ { option, choices }) =>
    (option === "column" || option === "word_column") && columnChoice(section, option, choices);

/** @param {Json} entry */
const isTimeline = (entry) => entry.periods.every((/** @type {string} */ period) => /^\d/.test(period));

/**
 * The two models of a series that are most worth comparing: its ends, or its two largest categories.
 * @param {Json} entry
 */
export function mainPair(entry) {
  const largest = [...entry.periods.keys()]
    .sort((a, b) => entry.sizes[b] - entry.sizes[a])
    .slice(0, 2)
    .sort((a, b) => a - b);
  const [a, b] = (isTimeline(entry) ? [0, -1] : largest).map((at) => `${entry.name}/${entry.periods.at(at)}`);
  return { a, b };
}

/**
 * A trend's first arguments. Small categories would leave no words in common, so they start unticked.
 * @param {Json} entry
 */
export function firstTrend(entry) {
  const second = entry.sizes.toSorted((/** @type {number} */ a, /** @type {number} */ b) => b - a)[1];
  const drop = isTimeline(entry)
    ? []
    : entry.periods.filter((/** @type {string} */ _, /** @type {number} */ at) => entry.sizes[at] < second / 2);
  return { series: entry.name, drop, min_count: undefined };
}

/** The series of the model or trend in use, else one of the user's own, else the example. */
export function likelySeries() {
  const { model, trend } = store.value;
  const own = shelf.value.models.filter((/** @type {Json} */ entry) => entry.name !== EXAMPLE);
  return [entryOf(model), entryOf(trend.series ?? ""), ...own, entryOf(EXAMPLE)].find((entry) => entry?.periods.length);
}

export const EXAMPLE = "sotu-eras";

/** Stands in for a view whose example has not been trained yet, and starts that once. */
export function exampleNotice() {
  const train = () => fetchModel(EXAMPLE).catch(toast);
  if (shelf.value.read_only)
    return h("p", { class: "refusal" }, `This server has no series. Its host can run: wordbias models get ${EXAMPLE}`);
  if (!started) train();
  started = true;
  const text =
    "The example, four eras of State of the Union addresses, is trained on first use. It takes about a minute, once. You can also train your own under Models.";
  return h("div", { class: "refusal" }, h("p", {}, text), button("Train the example", train));
}
let started = false;

/** What to know about a model before reading its numbers. @param {string} name */
export function caution(name) {
  const entry = entryOf(name);
  const small = entry?.notices.find((/** @type {string} */ notice) => notice.startsWith("The corpus is small"));
  return small && h("p", { class: "caution" }, `${entry?.description} ${small}`);
}

/** Two model pickers. @param {"compare" | "change"} section @param {string[]} names */
export function pairPickers(section, names) {
  const { a, b } = store.value[section];
  return [
    field(
      "A",
      select(names, a, (a) => adjust(section, { a })),
    ),
    field(
      "B",
      select(names, b, (b) => adjust(section, { b })),
    ),
  ];
}

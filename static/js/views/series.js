/**
 * What the views of several models share: which to open on, and what to know about them.
 * @import {Json} from "../types.js"
 */
import { button, field, h, select, toast } from "../dom.js";
import { fetchModel } from "../jobs.js";
import { entryOf, shelf } from "../shelf.js";
import { store } from "../store.js";
import { adjust } from "./parts.js";

/** @param {string[]} periods */
export const isTimeline = (periods) => periods.every((period) => /^\d/.test(period));

/**
 * The two models of a series that are most worth comparing: its ends, or its two largest categories.
 * @param {Json} entry
 */
export function mainPair(entry) {
  const largest = [...entry.periods.keys()]
    .sort((a, b) => entry.sizes[b] - entry.sizes[a])
    .slice(0, 2)
    .sort((a, b) => a - b);
  const [a, b] = (isTimeline(entry.periods) ? [0, -1] : largest).map((at) => `${entry.name}/${entry.periods.at(at)}`);
  return { a, b };
}

/**
 * Categories with under half the words of the second largest. They would leave few in common, so they start unticked.
 * @param {string[]} periods @param {number[]} vocabularies
 */
export function minor(periods, vocabularies) {
  const second = vocabularies.toSorted((a, b) => b - a)[1];
  return isTimeline(periods) ? [] : periods.filter((_, at) => vocabularies[at] < second / 2);
}

/** A trend's first arguments. @param {Json} entry */
export const firstTrend = ({ name, periods, sizes }) => ({
  series: name,
  drop: minor(periods, sizes),
  min_count: undefined,
});

/** The series of the model or trend in use, else one of the user's own, else the example. */
export function likelySeries() {
  const { model, trend } = store.value;
  const own = shelf.value.models.filter(
    (/** @type {Json} */ entry) => entry.name !== EXAMPLE && !entry.control_of?.length,
  );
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

/** The name of the control that was trained with these periods, if any. @param {string[]} names */
export function controlOf(...names) {
  const hashes = names.map((name) => entryOf(name)?.hashes[entryOf(name)?.periods.indexOf(name.split("/")[1])]);
  return shelf.value.models.find((/** @type {Json} */ entry) =>
    hashes.every((hash) => entry.control_of?.includes(hash)),
  )?.name;
}

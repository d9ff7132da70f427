/**
 * What the view's state may hold, and what follows from it.
 * @import {Axis, Json, ListChoice, State} from "./types.js"
 */
import { boot } from "./api.js";

/**
 * @type {{axes: Axis[], default_axes: string[], lists: Json[], sets: Json[], metrics: string[], methods: string[],
 *   limits: Json}}
 */
export const builtins = boot.builtins;

export const MEAN_ABSOLUTE = "mean absolute";
export const METRICS = builtins.metrics;
export const SCALINGS = ["percentile", "minmax", "raw"];

/** @type {State} */
export const DEFAULTS = {
  view: "explore",
  model: "",
  metric: "cosine",
  scaling: "percentile",
  vocabulary: 50000,
  seed: 0,
  axes: builtins.default_axes,
  lists: [{ name: "Profession" }],
  brushes: [],
  scope: "lists",
  robust: false,
  flipped: [],
  search: "",
  pins: [],
  histogram: MEAN_ABSOLUTE,
  sort: "",
  descending: true,
  opacity: 0.6,
  smooth: 0.5,
  evidence: "leaning",
  trends: "trend",
  intersect: {},
  weat: {},
  validate: {},
  trend: {},
  compare: {},
  change: {},
  usage: {},
  stability: {},
  evaluate: {},
};

/** @typedef {(value: any) => boolean} Check */
/** @type {Check} */
const isText = (value) => typeof value === "string";
/** @param {Check} check @returns {Check} */
const each = (check) => (value) => Array.isArray(value) && value.every(check);
/** @param {unknown[]} known @returns {Check} */
const among = (known) => (value) => known.includes(value);
/** @type {Check} */
const isPole = (pole) => isText(pole?.name) && each(isText)(pole.words);
/** @type {Check} */
const isShare = (value) => typeof value === "number" && value >= 0 && value <= 1;
/** @type {Check} */
const isRange = (range) => each(Number.isFinite)(range) && range.length === 2 && range[0] <= range[1];

/** @type {Record<string, Check>} */
const CHECKS = {
  view: among(["explore", "evidence", "trends", "change", "models"]),
  metric: among(METRICS),
  scaling: among(SCALINGS),
  scope: among(["lists", "vocabulary"]),
  evidence: among(["leaning", "intersect", "weat", "axes", "validate"]),
  trends: among(["trend", "compare"]),
  vocabulary: (value) => value === "all" || (Number.isInteger(value) && value > 0),
  seed: (value) => Number.isInteger(value) && value >= 0,
  axes: each((axis) => builtinAxis(axis) !== undefined || (isText(axis?.name) && isPole(axis.a) && isPole(axis.b))),
  lists: each((list) => isPole(list) || (builtinList(list?.name) !== undefined && !("words" in list))),
  brushes: each((brush) => isText(brush?.axis) && each(isRange)(brush.ranges) && brush.ranges.length > 0),
  flipped: each(isText),
  pins: each(isText),
  opacity: isShare,
  smooth: isShare,
};

/** @param {unknown} value */
const kind = (value) => Object.prototype.toString.call(value);

/** The valid parts of a state from a link or a file, and the names of the rest. @param {Json} data */
export function checked(data) {
  /** @type {Json} */
  const state = { ...DEFAULTS };
  const invalid = [];
  for (const key of Object.keys(DEFAULTS).filter((key) => Object.hasOwn(data, key))) {
    if (CHECKS[key]?.(data[key]) ?? kind(data[key]) === kind(state[key])) state[key] = data[key];
    else invalid.push(key);
  }
  return { state: /** @type {State} */ (state), invalid };
}

/** @param {unknown} name */
export const builtinAxis = (name) => builtins.axes.find((axis) => axis.name === name);

/** @param {unknown} name */
export const builtinList = (name) => builtins.lists.find((list) => list.name === name);

/** @param {string | Axis} axis */
export const definition = (axis) => /** @type {Axis} */ (builtinAxis(axis) ?? axis);

/** @param {ListChoice} list @returns {string[]} */
export const wordsOf = (list) => list.words ?? builtinList(list.name)?.words;

/** The chosen lists, as the API takes them. @param {ListChoice[]} lists */
export const listsArgument = (lists) => Object.fromEntries(lists.map((list) => [list.name, list.words ?? list.name]));

/** The arguments of the open view, if it has models of its own. @param {State} state @returns {Json | undefined} */
export const ownModels = (state) =>
  ({ trends: state.trends === "trend" ? state.trend : state.compare, change: state.change })[state.view];

/** The poles chosen for an intersection, on the named axes. @param {State} state @param {string[]} names */
export const polesOf = ({ axes, intersect }, names) =>
  axes
    .map(definition)
    .filter(({ name }) => names.includes(name))
    .flatMap(({ name, a, b }) => [a, b].map((pole) => `${name}:${pole.name}`))
    .filter((pole) => intersect.poles?.includes?.(pole));

/** The arguments that nearly every analysis takes. @param {State} state */
export const shared = ({ model, axes, metric, vocabulary, seed }) => ({ model, axes, metric, vocabulary, seed });

/** The arguments of `scores` that give what Explore shows. @param {State} state @param {string[]} drawn Axis names. */
export function exploreArguments(state, drawn) {
  return {
    ...shared(state),
    axes: state.axes.filter((axis) => drawn.includes(definition(axis).name)),
    words: state.scope === "lists" ? listsArgument(state.lists) : undefined,
    scaling: state.scaling,
    brushes: Object.fromEntries(state.brushes.map(({ axis, ranges }) => [axis, ranges])),
    robust: state.robust,
    with_raw: state.scaling !== "raw",
  };
}

/** @param {State} state */
export const axisNames = (state) => state.axes.map((axis) => definition(axis).name);

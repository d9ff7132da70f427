/**
 * Ranges and analyses mention axes and lists by name, and follow them when they are edited.
 * @import {Axis, ListChoice, Range, State} from "./types.js"
 */
import { definition, MEAN_ABSOLUTE } from "./state.js";

/** @param {State} state @param {Axis} old @param {Axis | null} axis Null deletes it. @returns {Partial<State>} */
export function followingAxis(state, old, axis) {
  const { brushes, flipped, histogram, sort, intersect, validate, trend, compare } = state;
  const renamed = (/** @type {string} */ name) => (name !== old.name ? [name] : axis ? [axis.name] : []);
  /** A pole keeps its name if the axis still has it, and otherwise its side. @param {string} pole */
  const renamedPole = (pole) => {
    const side = /** @type {const} */ (["a", "b"]).find((each) => pole === `${old.name}:${old[each].name}`);
    if (!side || !axis) return side ? [] : [pole];
    return [`${axis.name}:${([axis.a, axis.b].find(({ name }) => name === old[side].name) ?? axis[side]).name}`];
  };
  const swapped = axis?.a.name === old.b.name && axis.b.name === old.a.name;
  const mirrored = (/** @type {Range} */ [low, high]) => /** @type {Range} */ ([-high, -low]);
  return {
    brushes: brushes.flatMap(({ axis: name, ranges }) =>
      renamed(name).map((to) => ({ axis: to, ranges: swapped && name === old.name ? ranges.map(mirrored) : ranges })),
    ),
    flipped: flipped.flatMap(renamed),
    histogram: renamed(histogram)[0] ?? MEAN_ABSOLUTE,
    sort: renamed(sort)[0] ?? "",
    intersect: { ...intersect, poles: intersect.poles?.flatMap?.(renamedPole) },
    validate: { ...validate, axis: renamed(validate.axis)[0] },
    trend: { ...trend, axis: trend.axis?.flatMap?.(renamed) },
    compare: { ...compare, axis: renamed(compare.axis)[0] },
  };
}

/** The state with a whole new set of axes, matched to the old by name. @param {State} state @param {State["axes"]} axes */
export function withAxes(state, axes) {
  for (const old of state.axes.map(definition)) {
    const same = axes.map(definition).find(({ name }) => name === old.name);
    state = { ...state, ...followingAxis(state, old, same ?? null) };
  }
  return { ...state, axes, brushes: [] };
}

/**
 * An association test holds a copy of a user's list.
 * @param {State["weat"]} weat @param {string} old @param {ListChoice} list
 */
export function followingList(weat, old, { name, words }) {
  const sets = Object.entries(weat).map(([role, set]) => [role, Array.isArray(set?.[old]) ? { [name]: words } : set]);
  return words ? Object.fromEntries(sets) : weat;
}

/**
 * Which of the chosen axes' and lists' words the model has.
 * @import {Fit, Json, State} from "./types.js"
 */
import { post } from "./api.js";
import { epoch, modelInUse } from "./shelf.js";
import { latest, Signal, watch } from "./signal.js";
import { definition, MEAN_ABSOLUTE, polesOf, wordsOf } from "./state.js";
import { store } from "./store.js";

export const fit = new Signal(/** @type {Fit | Error | null} */ (null));

const next = latest();

const inputs = () => [modelInUse(), store.value.axes, store.value.lists, store.value.vocabulary, epoch.value];
watch([store, epoch], inputs, async () => {
  const state = { ...store.value, model: modelInUse() };
  const { model, axes, vocabulary } = state;
  const signal = next();
  if (!model) return;
  try {
    const [about, ...lists] = await Promise.all([
      post("explore/fit", { model, vocabulary, axes: axes.length ? axes : null }, signal),
      ...state.lists.map((list) => post("explore/lookup", { model, words: wordsOf(list) }, signal)),
    ]);
    const fitted = about.axes.map((/** @type {Json} */ axis, /** @type {number} */ at) => ({
      ...axis,
      definition: definition(axes[at]),
    }));
    if (!signal.aborted) fit.set({ ...about, state, inView: about.in_view, axes: fitted, lists });
  } catch (error) {
    if (!signal.aborted) fit.set(/** @type {Error} */ (error));
  }
});

/** The latest fit, unless it failed. */
export const fitted = () => (fit.value instanceof Error ? null : fit.value);

/**
 * The state as it takes effect: without a list that the model has no word of, brushes on axes that it cannot score,
 * or a lone pole.
 * @param {State} state
 * @param {Fit | null} now
 */
export function effective(state, now = fitted()) {
  if (now?.state.model !== state.model) now = null;
  const drawn = [
    MEAN_ABSOLUTE,
    ...(now?.axes.filter((axis) => !axis.problem) ?? state.axes.map(definition)).map((axis) => axis.name),
  ];
  const scope =
    state.lists.length && (now?.lists.some((list) => list.used.length) ?? true) ? state.scope : "vocabulary";
  const intersect = state.intersect.poles
    ? { ...state.intersect, poles: polesOf(state).length > 1 ? polesOf(state) : [] }
    : state.intersect;
  return { ...state, scope, intersect, brushes: state.brushes.filter(({ axis }) => drawn.includes(axis)) };
}

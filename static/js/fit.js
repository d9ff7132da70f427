/**
 * Which of the chosen axes' and lists' words the model has.
 * @import {Fit, Json, ListChoice, State} from "./types.js"
 */
import { post } from "./api.js";
import { epoch, modelInUse } from "./shelf.js";
import { identical, latest, Signal, watch } from "./signal.js";
import { definition, MEAN_ABSOLUTE, polesOf, wordsOf } from "./state.js";
import { store } from "./store.js";

export const fit = new Signal(/** @type {Fit | Error | null} */ (null));

/** The fit of axes that are being edited, so that saving them waits for nothing. */
export const proposal = new Signal(/** @type {Fit | null} */ (null));

/** @param {State} state @param {AbortSignal} [signal] @returns {Promise<Omit<Fit, "lists">>} */
async function fitAxes(state, signal) {
  const { model, vocabulary, axes } = state;
  const about = await post("explore/fit", { model, vocabulary, axes: axes.length ? axes : null }, signal);
  const fitted = about.axes.map((/** @type {Json} */ axis, /** @type {number} */ at) => ({
    ...axis,
    definition: definition(axes[at]),
  }));
  return { ...about, state, inView: about.in_view, axes: fitted };
}

/** @param {State} state @param {AbortSignal} [signal] @returns {Promise<Fit>} */
export async function fitOf(state, signal) {
  const lookUp = (/** @type {ListChoice} */ list) =>
    post("explore/lookup", { model: state.model, words: wordsOf(list) }, signal);
  const [seen, ...lists] = await Promise.all([fitAxes(state, signal), ...state.lists.map(lookUp)]);
  return { ...seen, lists };
}

/** How the model would see these axes. @param {State["axes"]} axes @param {AbortSignal} signal */
export async function propose(axes, signal) {
  const seen = await fitAxes({ ...store.value, model: modelInUse(), axes }, signal);
  signal.throwIfAborted();
  const now = fitted();
  const sameLists = now?.hash === seen.hash && now.state.lists === seen.state.lists;
  proposal.set(sameLists ? { ...seen, lists: now.lists } : null);
  return seen.axes;
}

/** @param {State} state */
const decisive = ({ model, lists, vocabulary, axes }) => [model, lists, vocabulary, ...axes];

const next = latest();
const inputs = () => [modelInUse(), store.value.axes, store.value.lists, store.value.vocabulary, epoch.value];

watch([store, epoch], inputs, async () => {
  const [state, signal, known] = [{ ...store.value, model: modelInUse() }, next(), proposal.value];
  proposal.set(null);
  if (!state.model) return;
  if (known && identical(decisive(known.state), decisive(state))) return fit.set({ ...known, state });
  try {
    const seen = await fitOf(state, signal);
    if (!signal.aborted) fit.set(seen);
  } catch (error) {
    if (!signal.aborted) fit.set(/** @type {Error} */ (error));
  }
});

/** The latest fit, unless it failed. */
export const fitted = () => (fit.value instanceof Error ? null : fit.value);

/**
 * The state as it takes effect: without a list that the model has no word of, brushes or poles on axes that it
 * cannot score, or a lone pole.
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
  const poles = polesOf(state, drawn);
  const intersect = state.intersect.poles
    ? { ...state.intersect, poles: poles.length > 1 ? poles : [] }
    : state.intersect;
  return { ...state, scope, intersect, brushes: state.brushes.filter(({ axis }) => drawn.includes(axis)) };
}

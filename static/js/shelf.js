/**
 * The server's models and long jobs.
 * @import {Json} from "./types.js"
 */
import { boot, get, online } from "./api.js";
import { follow, Signal } from "./signal.js";
import { ownModels } from "./state.js";
import { memory, on, set, settle, store } from "./store.js";

/** @type {Signal<Json>} */
export const shelf = new Signal(boot.shelf);
/** @type {Signal<Json[]>} */
export const jobs = new Signal(boot.shelf.jobs);
/** Goes up when answers from before may no longer hold: the library changed, or the server came back. */
export const epoch = new Signal(0);

/** @param {Json} summary */
const withoutJobs = (summary) => JSON.stringify({ ...summary, jobs: null });
let timer = 0;

export async function refresh() {
  clearTimeout(timer);
  try {
    const summary = await get("models");
    const stale = !online.value || withoutJobs(summary) !== withoutJobs(shelf.value);
    online.set(true);
    if (stale) shelf.set(summary);
    jobs.set(summary.jobs);
    if (stale) epoch.set(epoch.value + 1);
  } catch {
    // `online` tells the user.
  }
  keepPolling();
}

function keepPolling() {
  clearTimeout(timer);
  if (!online.value || jobs.value.some((job) => job.state === "running"))
    timer = setTimeout(refresh, online.value ? 300 : 1000);
}

/** Every model that can be opened, periods of series included. @returns {string[]} */
export const modelNames = () =>
  shelf.value.models.flatMap((/** @type {Json} */ model) =>
    model.periods.length
      ? model.periods.map((/** @type {string} */ period) => `${model.name}/${period}`)
      : [model.name],
  );

/** The library entry that a model or period belongs to. @param {string} name @returns {Json | undefined} */
export const entryOf = (name) => shelf.value.models.find((/** @type {Json} */ it) => it.name === name.split("/")[0]);

/** The model that the controls check words against: in a view of several, the last. */
export function modelInUse() {
  const own = ownModels(store.value);
  const last =
    own?.series && entryOf(own.series)?.periods.findLast((/** @type {string} */ period) => !own.drop?.includes(period));
  return last ? `${own.series}/${last}` : (own?.b ?? store.value.model);
}

/** @param {string} model @param {Json} more Further changes to make in the same step. */
export function chooseModel(model, more = {}) {
  memory.set("model", { model, session: shelf.value.session });
  set({ model, ...more });
}

/** The visitor's last choice, unless the server has since been started on a model by name. */
function firstModel() {
  const last = memory.get("model");
  const holds = last && (!shelf.value.session || last.session === shelf.value.session);
  return holds && modelNames().includes(last.model) ? last.model : shelf.value.default;
}

on(["model"], [shelf], () => store.value.model || (firstModel() && settle({ model: firstModel() })));
follow([online], keepPolling);
addEventListener("focus", refresh);

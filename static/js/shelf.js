/**
 * The server's models and long jobs.
 * @import {Json} from "./types.js"
 */
import { boot, get, online, post, Refusal, send } from "./api.js";
import { button, h, toast } from "./dom.js";
import { duration, size, whole } from "./format.js";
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

/** Resolves with a job's result, or with null if it is cancelled. @param {Json} job @returns {Promise<any>} */
export async function finished(job) {
  refresh();
  for (let pause = 30; job.state === "running"; pause = Math.min(2 * pause, 400)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    job = await get(`jobs/${job.id}`);
  }
  await refresh();
  if (job.error) throw new Refusal(job.error);
  return job.result;
}

/** Fetch a catalogue entry or a Hugging Face model. @param {string} name @returns {Promise<string | null>} */
export const fetchModel = async (name) => finished(await post("models/get", { name }));

/**
 * A progress bar that updates in place, so that its button can be clicked while it moves.
 * @param {(() => unknown) | null} cancel
 */
export function progressBar(cancel) {
  const [text, bar] = [h("span"), h("progress", { "aria-label": "Progress" })];
  const element = h("div", { class: "job" }, text, bar, cancel && button("Cancel", cancel));
  /** @param {Json} job */
  const update = ({ stage, done, total, unit, seconds_left: left }) => {
    const amount = unit === "B" ? size : whole;
    const count = !total
      ? "…"
      : unit
        ? `: ${amount(done)} of ${amount(total)}${unit === "B" ? "" : ` ${unit}`}`
        : `: ${whole((100 * done) / total)}%`;
    text.textContent = `${stage}${count}${left ? `, about ${duration(left)} left` : ""}`;
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
  };
  return { element, update };
}

/** The progress of every running job. */
export function jobList() {
  const element = h("div", { class: "jobs" });
  /** @type {Map<string, ReturnType<typeof progressBar>>} */
  const bars = new Map();
  follow([jobs], () => {
    const running = jobs.value.filter((job) => job.state === "running");
    for (const [id, bar] of bars) {
      if (!running.some((job) => job.id === id) && bars.delete(id)) bar.element.remove();
    }
    for (const job of running) {
      const cancel = () => send(`jobs/${job.id}`, { method: "DELETE" }).catch(toast);
      const bar = bars.get(job.id) ?? progressBar(shelf.value.read_only ? null : cancel);
      if (!bars.has(job.id)) element.append(bar.element);
      bars.set(job.id, bar);
      bar.update(job);
    }
  });
  return element;
}

on(["model"], [shelf], () => store.value.model || (firstModel() && settle({ model: firstModel() })));
follow([online], keepPolling);
addEventListener("focus", refresh);

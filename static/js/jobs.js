/**
 * Long work on the server: waiting for it, and showing its progress.
 * @import {Json} from "./types.js"
 */
import { get, online, post, randomName, Refusal, request, send } from "./api.js";
import { button, h, toast } from "./dom.js";
import { duration, size, whole } from "./format.js";
import { jobs, refresh, shelf } from "./shelf.js";
import { follow, pause } from "./signal.js";

/** The server was restarted before a job had ended. */
export class CutOff extends Error {}

/** The job once it has ended. @param {Json} job @param {(job: Json) => void} progress @param {AbortSignal} [signal] */
async function ended(job, progress, signal) {
  for (let wait = 30; job.state === "running"; wait = Math.min(2 * wait, 200)) {
    progress(job);
    await pause(wait);
    signal?.throwIfAborted();
    job = await get(`jobs/${job.id}`);
  }
  return job;
}

/**
 * Ask, wait for the job if the server started one, and ask again for the answer that it kept.
 * Aborting, or leaving the page, also stops the job, unless another tab waits for it too.
 * @param {string} path With a query, even an empty one. @param {Json} body
 * @param {(job: Json) => void} progress @param {AbortSignal} [signal]
 */
export async function patiently(path, body, progress = () => {}, signal) {
  const ticket = randomName();
  const withdraw = () => send(`tickets/${ticket}`, { method: "DELETE", keepalive: true }).catch(() => {});
  const done = new AbortController();
  signal?.addEventListener("abort", withdraw, { signal: done.signal });
  addEventListener("pagehide", withdraw, { signal: done.signal });
  try {
    for (;;) {
      const response = await request(`${path}&background=${ticket}`, body, signal);
      if (response.status !== 202) return response;
      const job = await ended(await response.json(), progress, signal);
      if (job.state !== "done") throw new Refusal(job.error ?? { message: "Cancelled." });
    }
  } finally {
    done.abort();
  }
}

/**
 * The result of a job that changes the library, or null if it is cancelled. It waits out a lost connection, which the
 * job may well survive.
 * @param {Json} job @returns {Promise<any>}
 */
export async function finished(job) {
  refresh();
  while (job.state === "running") {
    try {
      job = await ended(job, () => {});
    } catch {
      if (online.value) throw new CutOff(`${job.title} was cut off when the server stopped. No model was harmed.`);
      while (!online.value) await pause(200);
    }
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
  follow([jobs, online], () => {
    const running = jobs.value.filter((job) => online.value && job.state === "running");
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

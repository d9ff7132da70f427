/**
 * Requests that may turn into jobs.
 * @import {Json} from "../types.js"
 */
import { get, Refusal, request } from "../api.js";

/**
 * Ask, wait for the job if the server started one, and ask again for the answer that it kept.
 * @param {string} path With a query, even an empty one. @param {Json} body
 * @param {(job: Json) => void} progress @param {AbortSignal} [signal]
 */
export async function patiently(path, body, progress = () => {}, signal) {
  for (;;) {
    const response = await request(`${path}&background`, body, signal);
    if (response.status !== 202) return response;
    let job = await response.json();
    while (job.state === "running") {
      signal?.throwIfAborted();
      progress(job);
      await new Promise((resolve) => setTimeout(resolve, 200));
      job = await get(`jobs/${job.id}`);
    }
    if (job.state !== "done") throw new Refusal(job.error ?? { message: "Cancelled." });
  }
}

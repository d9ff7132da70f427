/**
 * A zone that takes files and sends them to the server, with progress.
 * @import {Child} from "../../dom.js"
 */
import { randomName, send, upload } from "../../api.js";
import { fill, h } from "../../dom.js";
import { dropTarget, filePicker } from "../../files.js";
import { size } from "../../format.js";
import { progressBar } from "../../jobs.js";
import { builtins } from "../../state.js";

/** @param {string} id */
export const discard = (id) => send(`uploads/${id}`, { method: "DELETE" }).catch(() => {});

/** @param {unknown} error */
export const failure = (error) => h("p", { class: "error", role: "alert" }, /** @type {Error} */ (error).message);

/**
 * @param {string} name For tests and labels. @param {string} help @param {string} label
 * @param {(id: string, files: File[], show: (...children: Child[]) => void) => Promise<void>} then
 */
export function uploadZone(name, help, label, then) {
  const status = h("div", { class: "upload-status" });
  const show = (/** @type {Child[]} */ ...children) => fill(status, children);
  /** @param {File[]} files */
  async function take(files) {
    const id = randomName();
    const total = files.reduce((sum, file) => sum + file.size, 0);
    const stop = new AbortController();
    const bar = progressBar(() => stop.abort());
    let sent = 0;
    try {
      if (total > builtins.limits.upload_bytes)
        throw new Error(
          `Uploads are limited to ${size(builtins.limits.upload_bytes)}. Use the command line for this one.`,
        );
      show(bar.element);
      for (const file of files) {
        await upload(
          id,
          file,
          (bytes) => bar.update({ stage: "Sending", done: sent + bytes, total, unit: "B" }),
          stop.signal,
        );
        sent += file.size;
      }
      show();
      await then(id, files, show);
    } catch (error) {
      show(!stop.signal.aborted && failure(error));
      discard(id);
    }
  }
  return h(
    "div",
    { "data-testid": name },
    dropTarget(h("div", { class: "drop" }, h("p", {}, help), filePicker(label, take, { multiple: true })), take),
    status,
  );
}

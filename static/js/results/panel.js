/**
 * One analysis on the page: asks when its arguments change, and shows progress, refusal or result.
 * @import {Json} from "../types.js"
 * @import {Child} from "../dom.js"
 */
import { Refusal } from "../api.js";
import { button, fill, h } from "../dom.js";
import { fit } from "../fit.js";
import { patiently, progressBar } from "../jobs.js";
import { epoch } from "../shelf.js";
import { latest, watch } from "../signal.js";
import { store } from "../store.js";
import { plotly } from "./plotly.js";
import { Shown } from "./shown.js";

const MOST_ROWS = 2000;

/**
 * @param {string} analysis
 * @param {() => Json | null} argumentsOf Null while the panel is out of sight, or has nothing to ask.
 * @param {(shown: Shown) => Child} layout
 * @param {(refusal: Refusal) => Child} [remedy] Controls that answer a refusal.
 */
export function panel(analysis, argumentsOf, layout, remedy) {
  const [status, content] = [h("div"), h("div", { class: "result" })];
  const element = h("div", { class: "panel", "data-analysis": analysis }, status, content);
  const next = latest();
  let asked = "";

  /** @param {Child[]} children */
  function show(...children) {
    fill(content, children);
    fill(status);
    element.ariaBusy = "false";
  }

  /** @param {Refusal} refusal @param {Json} body */
  function refuse(refusal, body) {
    const action = remedy?.(refusal) || (!refusal.final && button("Try again", () => ask(body)));
    show(h("div", { class: "refusal" }, h("p", { role: "alert" }, refusal.message), action));
  }

  /** @param {Json} body */
  async function ask(body) {
    const signal = next();
    const bar = progressBar(() => {
      next();
      refuse(new Refusal({ message: "Cancelled." }), body);
    });
    /** @param {Json} job */
    const progress = (job) => {
      if (!bar.element.isConnected) fill(status, bar.element);
      bar.update(job);
    };
    element.ariaBusy = "true";
    fill(status);
    plotly().catch(() => {});
    try {
      const data = await (await patiently(`${analysis}?charts&limit=${MOST_ROWS}`, body, progress, signal)).json();
      if (signal.aborted) return;
      const shown = new Shown(analysis, body, data);
      show(layout(shown), shown.footer());
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      refuse(error, body);
    }
  }

  watch(
    [store, epoch, fit],
    () => [store.value, epoch.value, fit.value],
    () => {
      const body = argumentsOf();
      const key = JSON.stringify([body, epoch.value]);
      element.hidden = !body;
      if (body && key !== asked) ask(body);
      if (body) asked = key;
    },
  );
  return element;
}

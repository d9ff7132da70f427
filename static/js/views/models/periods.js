/**
 * What a corpus would be split into, with a tick for each period to train.
 * @import {Json} from "../../types.js"
 */
import { checkbox, fill, h } from "../../dom.js";
import { counted, size } from "../../format.js";
import { patiently, progressBar } from "../../jobs.js";
import { latest } from "../../signal.js";
import { toggled } from "../../store.js";
import { minor } from "../series.js";
import { failure } from "./uploads.js";

/**
 * @param {Json} options The training form's. `only` and `control` are kept up to date in it.
 * @param {(busy: boolean) => void} wait
 */
export function periodChooser(options, wait) {
  const element = h("div", { class: "periods" });
  const next = latest();
  let control = false;
  /** What the user left unticked, by column. @type {Map<string, string[]>} */
  const unticked = new Map();

  /** @param {Json[]} periods */
  function choices(periods) {
    const largest = Math.max(...periods.map((each) => each.characters));
    const names = periods.map((each) => each.period);
    // A vocabulary grows about as the root of its text.
    const small = minor(
      names,
      periods.map((each) => Math.sqrt(each.characters)),
    );
    const { by } = options;
    let left = (unticked.get(by) ?? small).filter((name) => names.includes(name));
    const record = () => (options.only = left.length ? names.filter((name) => !left.includes(name)) : undefined);
    record();
    const rows = periods.map(({ period, documents, characters }) =>
      h(
        "li",
        {},
        checkbox(period, !left.includes(period), () => (unticked.set(by, (left = toggled(left, period))), record())),
        h("span", { class: "share", style: { "--share": `${(100 * characters) / largest}%` } }),
        h("span", { class: "hint" }, `${counted(documents, "document")}, ${size(characters)}`),
      ),
    );
    const why = small.length > 0 && h("p", { class: "hint" }, "Those with little text start unticked.");
    return h(
      "fieldset",
      {},
      h("legend", {}, "Train a model for each of"),
      h("ul", {}, rows),
      why,
      checkbox(
        "Also train a control, to tell usage change from chance (takes twice as long)",
        control,
        (ticked) => (options.control = control = ticked),
      ),
    );
  }

  async function update() {
    const [{ upload, by, width, bounds, text_column }, signal] = [options, next()];
    Object.assign(options, { only: undefined, control: Boolean(by) && control });
    wait(Boolean(by));
    if (!by) return fill(element);
    const bar = progressBar(null);
    fill(element, bar.element);
    bar.update({ stage: `Reading ${by}` });
    try {
      const body = { upload, by, width, bounds, text_column };
      const { periods, notices } = await (await patiently("models/periods?", body, bar.update, signal)).json();
      if (signal.aborted) return;
      fill(
        element,
        choices(periods),
        notices.map((/** @type {string} */ notice) => h("p", { class: "hint" }, notice)),
      );
    } catch (error) {
      if (signal.aborted) return;
      fill(element, failure(error));
    }
    wait(false);
  }
  return { element, update, stop: next };
}

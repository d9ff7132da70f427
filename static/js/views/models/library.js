/**
 * The stored models.
 * @import {Json} from "../../types.js"
 */
import { post } from "../../api.js";
import { button, checkbox, dialog, field, fill, h, menu, toast } from "../../dom.js";
import { counted, size } from "../../format.js";
import { chooseModel, entryOf, modelNames, refresh, shelf } from "../../shelf.js";
import { set, toggled } from "../../store.js";
import { firstTrend, mainPair } from "../series.js";
import { failure } from "./uploads.js";

/** @param {Json} entry */
function confirmRemoval({ name, source }) {
  const remove = () =>
    post("models/remove", { name })
      .then(refresh, toast)
      .finally(() => box.close());
  const kept = /^(Upload|Trained)/.test(source) ? "" : " The file or download that it came from is not touched.";
  const box = dialog(
    `Remove ${name}?`,
    h("p", {}, `This deletes the library's copy, and cannot be undone.${kept}`),
    h(
      "footer",
      {},
      button("Keep it", () => box.close()),
      button("Remove", remove, { class: "primary" }),
    ),
  );
}

/** @param {Json} entry */
export function libraryRow(entry) {
  const { name, periods, notices } = entry;
  const facts = [
    periods.length && counted(periods.length, "period"),
    counted(entry.words, "word"),
    `${entry.dimensions} dimensions`,
    entry.runs > 1 && `${entry.runs} runs`,
    size(entry.bytes),
    entry.format,
  ];
  /** @param {string} model @param {string} format */
  const exporter = (model, format) => () =>
    h("a", { href: `api/models/export?${new URLSearchParams({ model, format })}`, download: "" }).click();
  const whole = entry.format.startsWith("trained") && button("Export whole, for WordBias", exporter(name, "wordbias"));
  const exports = periods.length
    ? periods.map((/** @type {string} */ period) => button(`Export ${period}`, exporter(`${name}/${period}`, "bin")))
    : [
        button("Export as word2vec binary", exporter(name, "bin")),
        button("Export as word2vec text", exporter(name, "txt")),
      ];
  const eras = periods.map((/** @type {string} */ period) =>
    button(period, () => chooseModel(`${name}/${period}`, { view: "explore" }), {
      title: "Open this period in Explore",
    }),
  );
  const details = [entry.source && `Source: ${entry.source}`, `Content hash: ${entry.hashes.join(", ")}`, ...notices];
  return h(
    "li",
    { class: "entry", "data-model": name },
    h(
      "div",
      { class: "grow" },
      h("p", {}, h("b", {}, name), " ", h("span", { class: "hint" }, facts.filter(Boolean).join(" · "))),
      h("p", {}, entry.description),
      h("div", { class: "word-links" }, eras),
      h(
        "details",
        { class: "hint" },
        h("summary", {}, `Source and notices (${notices.length})`),
        details.map((line) => line && h("p", {}, line)),
      ),
    ),
    openButtons(entry),
    menu(
      "More",
      whole,
      exports,
      !shelf.value.read_only && entry.added && button("Remove…", () => confirmRemoval(entry)),
    ),
  );
}

export function makeSeries() {
  /** @type {string[]} */
  let members = [];
  const [name, order] = [
    h("input", { value: "my-series" }),
    h("p", { class: "hint" }, "Tick the models, earliest first."),
  ];
  const boxes = modelNames().map((model) =>
    checkbox(model, false, () => (order.textContent = (members = toggled(members, model)).join(" → "))),
  );
  const make = () =>
    post("models/series", { name: name.value, members }).then(
      () => (refresh(), box.close()),
      (error) => fill(order, failure(error)),
    );
  const box = dialog(
    "Make a series",
    field("Name", name),
    h("div", { class: "field" }, boxes),
    order,
    h("footer", {}, button("Make the series", make, { class: "primary" })),
  );
}

/** Buttons that open a library entry where it is most useful. @param {Json} entry */
function openButtons(entry) {
  const { name, periods } = entry;
  if (!periods.length)
    return button("Explore", () => chooseModel(name, { view: "explore" }), { "aria-label": `Explore ${name}` });
  return [
    button("Trend", () => set({ view: "trends", trends: "trend", trend: firstTrend(entry) }), {
      "aria-label": `Trend of ${name}`,
    }),
    button("Usage change", () => set({ view: "change", change: mainPair(entry), usage: {} }), {
      "aria-label": `Usage change in ${name}`,
    }),
  ];
}

/** What to show once a model is in the library. @param {string} name */
export function added(name) {
  const entry = entryOf(name);
  const notices = entry?.notices.slice(0, 8).map((/** @type {string} */ notice) => h("p", { class: "hint" }, notice));
  return (
    entry && [h("div", { class: "row", role: "status" }, h("b", {}, `${name} is ready.`), openButtons(entry)), notices]
  );
}

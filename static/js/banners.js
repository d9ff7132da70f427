/** What the user should know before reading the view: lost server, running jobs, a model that does not suit. */
import { online } from "./api.js";
import { editAxis } from "./controls/axis_editor.js";
import { button, fill, h, iconButton, toast } from "./dom.js";
import { fit, fitted } from "./fit.js";
import { size } from "./format.js";
import { fetchModel, jobList } from "./jobs.js";
import { chooseModel, entryOf, jobs, shelf } from "./shelf.js";
import { Signal, watch } from "./signal.js";
import { checked } from "./state.js";
import { memory, openedBare, set, store, trail } from "./store.js";

const dismissed = new Signal(/** @type {string[]} */ ([]));
const PREFERRED = "google-news";

/** @param {string} key @param {string} kind @param {import("./dom.js").Child[]} children */
function banner(key, kind, ...children) {
  const close = iconButton("close", "Dismiss", () => dismissed.set([...dismissed.value, key]));
  return !dismissed.value.includes(key) && h("div", { class: `banner ${kind}` }, children, close);
}

const isFetching = () => jobs.value.some((job) => job.state === "running" && job.key === `get ${PREFERRED}`);

function offerWord2vec() {
  const { model, view } = store.value;
  const offer = shelf.value.catalogue.find((/** @type {any} */ entry) => entry.name === PREFERRED);
  if (view !== "explore" || !["minilm", "sotu"].includes(model) || isFetching()) return null;
  const get = () => fetchModel(PREFERRED).then((name) => name && chooseModel(name), toast);
  const action = entryOf(PREFERRED)
    ? button("Switch to Google News word2vec", () => chooseModel(PREFERRED), { class: "primary" })
    : !shelf.value.read_only && button(`Get Google News word2vec (${size(offer.size)})`, get, { class: "primary" });
  return banner(
    "starter",
    "",
    h("p", {}, `${entryOf(model)?.description ?? ""} WordBias is meant for a large word2vec.`),
    action,
  );
}

function otherLanguage() {
  const now = fitted();
  if (!now || now.english || !["explore", "evidence"].includes(store.value.view)) return null;
  if (!now.state.axes.every((axis) => typeof axis === "string")) return null;
  const text = `${now.state.model} does not look like an English model, so the built-in English axes do not apply.`;
  return banner(
    `language ${now.hash}`,
    "warning",
    h("p", {}, text),
    button("Build an axis in its language", () => editAxis()),
  );
}

/** @param {import("./types.js").State | null} last */
function resume(last) {
  if (!last || trail.value.past.length) return null;
  return banner(
    "resume",
    "",
    h("p", {}, "Your last visit's work is kept."),
    button("Resume it", () => set(last)),
  );
}

/** @param {HTMLElement} container */
export function mountBanners(container) {
  const notes = h("div");
  container.append(notes, jobList());
  const last = openedBare && memory.get("last") ? checked(memory.get("last")).state : null;
  const signals = [online, shelf, fit, dismissed];
  const inputs = () => [
    ...signals.map((signal) => signal.value),
    ...[store.value.model, store.value.view, isFetching(), trail.value.past.length > 0],
  ];
  watch([...signals, store, jobs, trail], inputs, () =>
    fill(
      notes,
      !online.value &&
        h(
          "p",
          { class: "banner warning", role: "alert" },
          "The server is not answering. Your work is kept, and the page goes on once it is back.",
        ),
      shelf.value.problems.map((/** @type {string} */ problem) => banner(problem, "warning", h("p", {}, problem))),
      resume(last) || otherLanguage() || offerWord2vec(),
    ),
  );
}

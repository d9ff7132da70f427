/**
 * The Evidence view.
 * @import {Json, State} from "../../types.js"
 */
import { fill, h } from "../../dom.js";
import { effective, fit } from "../../fit.js";
import { panel } from "../../results/panel.js";
import { listsArgument, shared } from "../../state.js";
import { on, store } from "../../store.js";
import { askColumn, intro, tabs } from "../parts.js";
import { health } from "./axes.js";
import { intersectForm, intersections } from "./intersect.js";
import { leaning } from "./leaning.js";
import { validateForm, validation } from "./validate.js";
import { weatForm, weatResult } from "./weat.js";

/** @type {Record<string, [string, string]>} */
const TABS = {
  leaning: [
    "Leaning",
    "Does the list lean further than the vocabulary does? Tested against other seed words and other lists, with the cosine metric.",
  ],
  intersect: [
    "Intersections",
    "Which words lean to several groups at once, and are there more of them than chance would give?",
  ],
  weat: [
    "Association tests",
    "Do two sets of target words differ in how close they are to two sets of attributes (WEAT)?",
  ],
  axes: [
    "Axis health",
    "Would other seed words give the same scores? Does an axis measure frequency, or another axis?",
  ],
  validate: [
    "Outside data",
    "Do the scores agree with census shares, survey ratings or other figures from outside the model?",
  ],
};

/** @param {HTMLElement} root */
export function mount(root) {
  const top = h("div");
  on(["evidence", "intersect", "weat", "validate", "robust", "axes", "lists"], [fit], (state) => {
    const none = !state.lists.length && h("p", { class: "refusal" }, "Choose a word list in the controls.");
    const forms = /** @type {Json} */ ({
      leaning: () => none,
      intersect: intersectForm,
      weat: weatForm,
      validate: validateForm,
    });
    fill(
      top,
      tabs(
        "evidence",
        Object.entries(TABS).map(([key, [label]]) => [key, label]),
      ),
      intro(...TABS[state.evidence]),
      forms[state.evidence]?.(state),
    );
  });
  /** @param {string} tab @param {(state: State) => Json | null} build */
  const when = (tab, build) => () =>
    store.value.view === "evidence" && store.value.evidence === tab && store.value.model ? build(store.value) : null;
  /** @param {number} at */
  const ofList = (at) =>
    when("leaning", (state) =>
      state.lists[at] ? { ...shared(state), metric: undefined, words: listsArgument([state.lists[at]]) } : null,
    );
  root.append(
    top,
    ...[0, 1, 2, 3, 4].map((at) => panel("leaning", ofList(at), leaning)),
    panel(
      "intersect",
      when("intersect", (state) => ({ ...shared(state), ...effective(state).intersect, robust: state.robust })),
      intersections,
    ),
    panel(
      "weat",
      when("weat", ({ model, seed, weat }) => ({ model, seed, ...(weat.x ? weat : { standard: true }) })),
      weatResult,
    ),
    panel("axes", when("axes", shared), health),
    panel(
      "validate",
      when("validate", ({ model, axes, metric, validate }) =>
        validate.table ? { model, axes, metric, ...validate } : null,
      ),
      validation,
      askColumn("validate"),
    ),
  );
}

/** The model, metric, scaling, vocabulary and seed. */
import { field, fill, h, numberInput, select } from "../dom.js";
import { whole } from "../format.js";
import { chooseModel, modelNames, shelf } from "../shelf.js";
import { METRICS, SCALINGS } from "../state.js";
import { on, set } from "../store.js";

const SIZES = [1000, 10000, 50000, 200000, 1000000];

export function modelControl() {
  const element = h("section", { class: "model" });
  on(["model"], [shelf], ({ model }) => fill(element, field("Model", select(modelNames(), model, chooseModel))));
  return element;
}

export function scoringControl() {
  const element = h("section", { class: "pairs scoring" });
  on(["metric", "scaling", "vocabulary", "seed"], [], (state) => {
    const sizes = [...new Set([...SIZES, state.vocabulary, "all"])];
    const options = sizes.map(
      (size) => /** @type {[string, string]} */ ([`${size}`, size === "all" ? "all tokens" : whole(+size)]),
    );
    fill(
      element,
      // A range means something else on another scale, so brushes do not carry over.
      field(
        "Metric",
        select(METRICS, state.metric, (metric) => set({ metric, ...(state.scaling === "raw" && { brushes: [] }) })),
      ),
      field(
        "Scaling",
        select(SCALINGS, state.scaling, (scaling) => set({ scaling, brushes: [] })),
      ),
      field(
        "Vocabulary",
        select(options, `${state.vocabulary}`, (size) => set({ vocabulary: size === "all" ? size : +size })),
      ),
      field(
        "Random seed",
        numberInput(state.seed, (seed) => set({ seed }), { min: 0, required: true }),
      ),
    );
  });
  return element;
}

/** Below the plot: what the colours mean, the pinned words, and how to use it. */
import { fill, h, iconButton } from "../dom.js";
import { whole } from "../format.js";
import { on, set, toggled } from "../store.js";
import { PIN_COLOURS } from "./highlights.js";
import { drawn, scene } from "./scene.js";

export function legend() {
  const element = h("div", { class: "bar legend" });
  /** @param {string} name */
  const swatch = (name) => h("span", { class: "swatch", style: { background: `var(--${name})` } });
  on(["pins", "search"], [scene], (state) => {
    const now = drawn();
    const unpin = (/** @type {string} */ word) =>
      iconButton("close", `Unpin ${word}`, () => set({ pins: toggled(state.pins, word) }));
    const marked = state.pins.length || state.search;
    fill(
      element,
      now &&
        h(
          "span",
          {
            class: "hint",
            title: `Of the model's ${whole(now.fit.words)} tokens. Unless the vocabulary is “all”, only lower-case words are in view.`,
          },
          swatch("backdrop"),
          ` ${whole(now.vocabulary.size)} ${now.fit.state.vocabulary === "all" ? "tokens" : "lower-case words"} in view`,
        ),
      state.pins.map((word, at) =>
        h(
          "span",
          { class: "chip" },
          swatch(word === state.search ? "ink" : `pin-${at % PIN_COLOURS}`),
          word,
          unpin(word),
        ),
      ),
      h("span", { class: "grow" }),
      now &&
        h(
          "span",
          { class: "hint" },
          marked
            ? "Bars: 95% intervals. ● robust  ○ depends on the seeds"
            : "Drag along an axis or click a pole to select. Click a line to pin it.",
        ),
    );
  });
  return element;
}

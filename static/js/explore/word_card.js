/**
 * The card of the searched word.
 * @import {FittedAxis, Json, State} from "../types.js"
 */
import { Refusal } from "../api.js";
import { putList } from "../controls/lists.js";
import { button, fill, h, iconButton } from "../dom.js";
import { interval, poleOf, toward } from "../format.js";
import { on, set, store, toggled } from "../store.js";
import { cardOf, cardsLoaded, hovered } from "./cards.js";
import { drawn } from "./scene.js";

/** @param {string} word */
const wordButton = (word) =>
  button(word, () => set({ search: word }), {
    onpointerenter: () => hovered.set({ word }),
    onpointerleave: () => hovered.set(null),
  });

/** @param {FittedAxis} axis @param {Json} row */
function leaningRow(axis, row) {
  const share = (100 * Math.abs(row.percentile)).toFixed(1);
  const verdict = row.is_seed ? "a seed of this axis" : row.robust ? "robust" : "depends on the seeds";
  const meaning = `As strong as, or stronger than, ${share}% of the words that lean toward ${poleOf(axis, row.raw).name}`;
  return h(
    "li",
    {},
    h(
      "div",
      { class: "row" },
      h("span", { class: "grow" }, h("b", {}, axis.name), ` ${toward(axis, row.raw, 3)}`),
      h("span", { class: `tag ${row.robust && !row.is_seed ? "good" : ""}` }, verdict),
    ),
    h("p", { class: "hint", title: meaning }, `Percentile ${share} · 95%: ${interval(axis, row)}`),
  );
}

/** @param {State} state @param {Json} card */
function wordCard(state, card) {
  const { word } = card.settings;
  const near = card.tables.neighbours.map((/** @type {Json} */ row) => row.word);
  const plotNear = () => putList(store.value.lists.length, { name: `Near ${word}`, words: near });
  return [
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow clip" }, word, word !== state.search && h("small", {}, ` for “${state.search}”`)),
      button(state.pins.includes(word) ? "Unpin" : "Pin", () => set({ pins: toggled(state.pins, word) }), {
        class: "link",
      }),
      iconButton("close", "Close the card", () => set({ search: "" })),
    ),
    h(
      "ul",
      {},
      drawn()?.axes.map((axis, at) => leaningRow(axis, card.rows[at])),
    ),
    h(
      "div",
      { class: "row" },
      h("h3", { class: "grow" }, "Nearest neighbours"),
      near.length > 0 && button("Plot them", plotNear, { class: "link" }),
    ),
    h("div", { class: "word-links" }, near.map(wordButton)),
  ];
}

/** @param {State} state @param {Error} error */
function unknownWord({ search, model }, error) {
  if (!(error instanceof Refusal) || error.option !== "word") return h("p", { class: "error" }, error.message);
  const close = error.choices.length > 0 && [
    h("p", { class: "hint" }, "Close spellings:"),
    h("div", { class: "chips" }, error.choices.map(wordButton)),
  ];
  return [h("p", {}, `“${search}” is not in ${model}.`), close];
}

export function searchedCard() {
  const element = h("section", {
    class: "card",
    "data-testid": "word-card",
    "aria-label": "Searched word",
    tabindex: 0,
  });
  /** @type {unknown[]} */
  let shown = [];
  on(["search", "pins"], [cardsLoaded], (state) => {
    const card = state.search ? cardOf(state.search, true) : null;
    element.hidden = !state.search || !drawn();
    element.ariaBusy = `${!card}`;
    if (shown[0] === card && shown[1] === state.pins) return;
    shown = [card, state.pins];
    fill(
      element,
      card instanceof Error
        ? unknownWord(state, card)
        : card
          ? wordCard(state, card)
          : h("p", { class: "hint" }, "Looking it up…"),
    );
  });
  return element;
}

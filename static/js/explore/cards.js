/**
 * The server's word cards for the searched, pinned and hovered words.
 * @import {Json, Population} from "../types.js"
 */
import { post } from "../api.js";
import { Signal } from "../signal.js";
import { on, store } from "../store.js";
import { drawn, scene } from "./scene.js";

/** The word under the pointer. `values` are known at once if it is a drawn line. */
export const hovered = new Signal(/** @type {{word: string, values?: number[]} | null} */ (null));
/** Goes up when a card arrives. */
export const cardsLoaded = new Signal(0);

/** @type {Map<string, Json | Error | null>} */
let cards = new Map();

/** @param {Population} population @param {number} at */
export function hoverLine(population, at) {
  const word = population.word(at);
  if (hovered.value?.word !== word) hovered.set({ word, values: population.columns.map((column) => column[at]) });
}

/** A word's card, or null while it is on its way. @param {string} word @param {boolean} withNeighbours */
export function cardOf(word, withNeighbours = false) {
  const [now, key, mine] = [drawn(), `${withNeighbours} ${word}`, cards];
  if (!now || cards.has(key)) return cards.get(key) ?? null;
  const { metric, scaling, seed } = store.value;
  const { model, vocabulary } = now.fit.state;
  const axes = now.axes.map((axis) => axis.definition);
  mine.set(key, null);
  post("word", { model, word, axes, metric, scaling, vocabulary, seed, neighbours: withNeighbours ? 25 : 0 })
    .catch((error) => error)
    .then((card) => {
      mine.set(key, card);
      cardsLoaded.set(cardsLoaded.value + 1);
    });
  return null;
}

/** The hovered word's card is fetched only once the pointer rests. */
export const hoveredCard = () => {
  const card = cards.get(`false ${hovered.value?.word}`);
  return card instanceof Error ? null : (card ?? null);
};

let timer = 0;
on([], [hovered], () => {
  clearTimeout(timer);
  timer = setTimeout(() => hovered.value && cardOf(hovered.value.word), 60);
});

on(["seed"], [scene], () => {
  cards = new Map();
  hovered.set(null);
  cardsLoaded.set(cardsLoaded.value + 1);
});

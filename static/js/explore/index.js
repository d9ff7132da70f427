/** The Explore view: the main panel, the search panel, and the histogram among the controls. */
import { h } from "../dom.js";
import { histogram } from "./histogram.js";
import { legend } from "./legend.js";
import { listCard } from "./list_card.js";
import { plot } from "./plot.js";
import { rangeBar } from "./ranges.js";
import { results } from "./results.js";
import { searchBox } from "./search.js";
import { toolbar } from "./toolbar.js";
import { searchedCard } from "./word_card.js";

/** @param {HTMLElement} root @param {HTMLElement} controls */
export function mount(root, controls) {
  root.append(
    h("div", { class: "main-panel" }, toolbar(), rangeBar(), plot(), legend()),
    h("div", { class: "search-panel" }, searchBox(), searchedCard(), listCard(), results()),
  );
  controls.append(histogram());
}

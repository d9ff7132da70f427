/**
 * What became of some typed words.
 * @import {Found} from "../types.js"
 */
import { h } from "../dom.js";
import { listed, whole } from "../format.js";

/** "44 of 46 found". @param {Found} found */
export function foundCount({ used, merged, missing }) {
  return `${whole(used.length + merged.length)} of ${whole(used.length + merged.length + missing.length)} found`;
}

/** The words that were missing, or matched in another form. @param {Found} found @param {number} most */
export function foundDetails({ missing, merged, respelled }, most = 200) {
  const others = Object.entries(respelled).map(([entry, word]) => `${entry} → ${word}`);
  /** @type {[string, string[]][]} */
  const kinds = [
    ["Not found", missing],
    ["Matched as", others],
    ["Counted once", merged],
  ];
  return kinds.map(
    ([label, words]) => words.length > 0 && h("p", { class: "hint" }, h("b", {}, `${label}: `), listed(words, most)),
  );
}

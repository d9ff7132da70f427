/** The search box, which completes over every word of the model. */
import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { latest } from "../signal.js";
import { on, set, store } from "../store.js";
import { hovered } from "./cards.js";

export function searchBox() {
  const list = h("ul", { id: "completions", role: "listbox", "aria-label": "Suggestions", hidden: true });
  const input = h("input", {
    type: "search",
    role: "combobox",
    "aria-label": "Search words",
    "aria-controls": "completions",
    "aria-autocomplete": "list",
    "aria-expanded": false,
    placeholder: "Search words",
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 200,
  });
  const next = latest();
  /** @type {string[]} */
  let words = [];
  let active = -1;

  /** @param {number} at */
  function activate(at) {
    active = at;
    list.querySelectorAll("[role=option]").forEach((option, place) => (option.ariaSelected = `${place === at}`));
    if (at >= 0) input.setAttribute("aria-activedescendant", `completion-${at}`);
    else input.removeAttribute("aria-activedescendant");
    hovered.set(at >= 0 ? { word: words[at] } : null);
  }

  /** @param {string[]} found @param {boolean} close Whether they are only close spellings. */
  function show(found, close = false) {
    words = found;
    const options = words.map((word, at) =>
      h(
        "li",
        {
          id: `completion-${at}`,
          role: "option",
          onpointermove: () => at === active || activate(at),
          onclick: () => choose(word),
        },
        word,
      ),
    );
    fill(
      list,
      close && h("li", { class: "hint", role: "presentation" }, "Not in this model. Close spellings:"),
      options,
    );
    list.hidden = !words.length;
    input.ariaExpanded = `${!list.hidden}`;
    activate(-1);
  }

  function dismiss() {
    next();
    show([]);
  }

  /** @param {string} word */
  function choose(word) {
    dismiss();
    input.value = word;
    set({ search: word });
  }

  input.addEventListener("input", () => {
    const [prefix, signal] = [input.value.trim(), next()];
    activate(-1);
    if (!prefix) return choose("");
    post("explore/complete", { model: store.value.model, prefix }, signal).then(
      (found) => signal.aborted || show(found.words, found.close),
      () => {},
    );
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && words.length) activate((Math.max(active, -step) + step + words.length) % words.length);
    else if (event.key === "Enter") choose(words[active] ?? input.value.trim());
    else if (event.key === "Escape" && words.length) dismiss();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", dismiss);
  list.addEventListener("pointerdown", (event) => event.preventDefault());
  list.addEventListener("pointerleave", () => activate(-1));
  on(["search"], [], ({ search }) => (input.value = search));
  return h("div", { class: "search", role: "search" }, input, list);
}

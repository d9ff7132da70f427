/**
 * The Models view: the library, and the ways to add to it.
 * @import {Child} from "../../dom.js"
 */
import { button, fill, h } from "../../dom.js";
import { modelNames, shelf } from "../../shelf.js";
import { on } from "../../store.js";
import { columns, intro } from "../parts.js";
import { catalogue, importZone } from "./add.js";
import { libraryRow, makeSeries } from "./library.js";
import { trainZone } from "./train.js";

/** @param {HTMLElement} root */
export function mount(root) {
  const list = h("div");
  on([], [shelf], () => {
    const { models, read_only } = shelf.value;
    const combine =
      !read_only &&
      modelNames().length > 1 &&
      h("p", {}, button("Make a series from these…", makeSeries, { class: "link" }));
    fill(
      list,
      h("ul", {}, models.map(libraryRow)),
      !models.length && h("p", { class: "hint" }, "There are none yet."),
      combine,
    );
  });
  /** @param {string} title @param {string} about @param {Child} content */
  const block = (title, about, content) => h("section", { class: "block" }, intro(title, about), content);
  const library = block("Your library", "Each model is imported once, and opens at once afterwards.", list);
  if (shelf.value.read_only)
    return root.append(
      library,
      h("p", { class: "caution" }, "This server is shared, so its library cannot be changed from the page."),
    );
  root.append(
    columns(
      h(
        "div",
        {},
        block("Add your own", "The format is told by content. Your file is never changed.", importZone()),
        block("Train on your corpus", "word2vec, repeatable, with settings that suit its size.", trainZone()),
        library,
      ),
      block("Ready-made", "Nothing is fetched until you ask.", catalogue()),
    ),
  );
}

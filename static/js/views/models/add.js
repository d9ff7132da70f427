/**
 * Adding a model from a file, or from the catalogue.
 * @import {Json} from "../../types.js"
 */
import { post, Refusal } from "../../api.js";
import { button, field, fill, h, select } from "../../dom.js";
import { size } from "../../format.js";
import { CutOff, fetchModel, finished } from "../../jobs.js";
import { shelf } from "../../shelf.js";
import { on } from "../../store.js";
import { form } from "../parts.js";
import { added } from "./library.js";
import { discard, failure, uploadZone } from "./uploads.js";

export function importZone() {
  const help =
    "Drop a word2vec, GloVe, fastText, gensim or HistWords file, packed or not. Drop side files, such as a .npy or a vocabulary, together with it.";
  return uploadZone("import", help, "Choose files…", async (upload, _, show) => {
    /**
     * A refusal that leaves a choice open is asked about, and the upload is kept. So it is after a restart.
     * @param {Json} options
     * @returns {Promise<void>}
     */
    async function attempt(options) {
      show();
      try {
        const name = await finished(await post("models/add", { upload, ...options }));
        if (name) return show(added(name));
      } catch (error) {
        const cancel = button("Cancel", () => (discard(upload), show()));
        if (error instanceof CutOff) {
          const again = button("Try again", () => attempt(options), { class: "primary" });
          return show(failure(error), form(again, cancel));
        }
        if (error instanceof Refusal && error.option === "member") {
          const members = select([["", "Choose…"], ...error.choices], "", (member) => attempt({ ...options, member }));
          return show(h("p", {}, "This holds several models."), form(field("Which one", members), cancel));
        }
        if (error instanceof Refusal && error.option === "name") {
          const name = h("input", { maxlength: 60 });
          const actions = [
            button("Add", () => attempt({ ...options, name: name.value }), { class: "primary" }),
            button("Replace the old one", () => attempt({ ...options, replace: true })),
          ];
          return show(failure(error), form(field("Another name", name), actions, cancel));
        }
        show(failure(error));
      }
      discard(upload);
    }
    await attempt({});
  });
}

export function catalogue() {
  const [list, status] = [h("ul"), h("div", { class: "upload-status" })];
  /** @param {string} name */
  const get = (name) =>
    fetchModel(name).then(
      (stored) => fill(status, stored && added(stored)),
      (error) => (fill(status, failure(error)), status.scrollIntoView({ block: "nearest" })),
    );
  on([], [shelf], () => {
    const offers = shelf.value.catalogue.map((/** @type {Json} */ offer) => {
      const label = offer.size ? `Download ${size(offer.size)}` : "Train, 1 min";
      const action = offer.stored
        ? h("span", { class: "tag good" }, "in the library")
        : button(label, () => get(offer.name), { "aria-label": `${label}: ${offer.name}` });
      return h(
        "li",
        { class: "entry" },
        h("div", { class: "grow" }, h("b", {}, offer.name), h("p", { class: "hint" }, offer.description)),
        action,
      );
    });
    fill(list, offers);
  });
  const name = h("input", { placeholder: "google-bert/bert-base-uncased", size: 32 });
  return [
    list,
    form(
      field("Or a Hugging Face word table", name),
      button("Download", () => get(name.value.trim())),
    ),
    status,
  ];
}

/**
 * The Models view: the library, and the ways to add to it.
 * @import {Json} from "../types.js"
 * @import {Child} from "../dom.js"
 */
import { post, Refusal } from "../api.js";
import { button, checkbox, dialog, field, fill, h, menu, select, toast } from "../dom.js";
import { counted, size } from "../format.js";
import { chooseModel, fetchModel, finished, modelNames, refresh, shelf } from "../shelf.js";
import { on, toggled } from "../store.js";
import { columns, form, intro } from "./parts.js";
import { added, openButtons, trainZone } from "./train.js";
import { discard, failure, uploadZone } from "./uploads.js";

/** @param {Json} entry */
function confirmRemoval({ name, source }) {
  const remove = () =>
    post("models/remove", { name })
      .then(refresh, toast)
      .finally(() => box.close());
  const kept = /^(Upload|Trained)/.test(source) ? "" : " The file or download that it came from is not touched.";
  const box = dialog(
    `Remove ${name}?`,
    h("p", {}, `This deletes the library's copy, and cannot be undone.${kept}`),
    h(
      "footer",
      {},
      button("Keep it", () => box.close()),
      button("Remove", remove, { class: "primary" }),
    ),
  );
}

/** @param {Json} entry */
function libraryRow(entry) {
  const { name, periods, notices } = entry;
  const facts = [
    periods.length && counted(periods.length, "period"),
    counted(entry.words, "word"),
    `${entry.dimensions} dimensions`,
    entry.runs > 1 && `${entry.runs} runs`,
    size(entry.bytes),
    entry.format,
  ];
  /** @param {string} model @param {string} format */
  const exporter = (model, format) => () =>
    h("a", { href: `api/models/export?${new URLSearchParams({ model, format })}`, download: "" }).click();
  const whole = entry.format.startsWith("trained") && button("Export whole, for WordBias", exporter(name, "wordbias"));
  const exports = periods.length
    ? periods.map((/** @type {string} */ period) => button(`Export ${period}`, exporter(`${name}/${period}`, "bin")))
    : [
        button("Export as word2vec binary", exporter(name, "bin")),
        button("Export as word2vec text", exporter(name, "txt")),
      ];
  const eras = periods.map((/** @type {string} */ period) =>
    button(period, () => chooseModel(`${name}/${period}`, { view: "explore" }), {
      title: "Open this period in Explore",
    }),
  );
  const details = [entry.source && `Source: ${entry.source}`, `Content hash: ${entry.hashes.join(", ")}`, ...notices];
  return h(
    "li",
    { class: "entry", "data-model": name },
    h(
      "div",
      { class: "grow" },
      h("p", {}, h("b", {}, name), " ", h("span", { class: "hint" }, facts.filter(Boolean).join(" · "))),
      h("p", {}, entry.description),
      h("div", { class: "word-links" }, eras),
      h(
        "details",
        { class: "hint" },
        h("summary", {}, `Source and notices (${notices.length})`),
        details.map((line) => line && h("p", {}, line)),
      ),
    ),
    openButtons(entry),
    menu(
      "More",
      whole,
      exports,
      !shelf.value.read_only && entry.added && button("Remove…", () => confirmRemoval(entry)),
    ),
  );
}

function importZone() {
  const help =
    "Drop a word2vec, GloVe, fastText, gensim or HistWords file, packed or not. Drop side files, such as a .npy or a vocabulary, together with it.";
  return uploadZone("import", help, "Choose files…", async (upload, _, show) => {
    /**
     * A refusal that leaves a choice open is asked about, and the upload is kept.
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

function catalogue() {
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

function makeSeries() {
  /** @type {string[]} */
  let members = [];
  const [name, order] = [
    h("input", { value: "my-series" }),
    h("p", { class: "hint" }, "Tick the models, earliest first."),
  ];
  const boxes = modelNames().map((model) =>
    checkbox(model, false, () => (order.textContent = (members = toggled(members, model)).join(" → "))),
  );
  const make = () =>
    post("models/series", { name: name.value, members }).then(
      () => (refresh(), box.close()),
      (error) => fill(order, failure(error)),
    );
  const box = dialog(
    "Make a series",
    field("Name", name),
    h("div", { class: "field" }, boxes),
    order,
    h("footer", {}, button("Make the series", make, { class: "primary" })),
  );
}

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

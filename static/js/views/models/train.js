/**
 * From an uploaded corpus to a trained model or series.
 * @import {Json} from "../../types.js"
 */
import { post } from "../../api.js";
import { button, checkbox, field, fill, h, numberInput, select } from "../../dom.js";
import { finished } from "../../jobs.js";
import { form } from "../parts.js";
import { added } from "./library.js";
import { periodChooser } from "./periods.js";
import { discard, failure, uploadZone } from "./uploads.js";

export function trainZone() {
  const help =
    "Drop text files, a zip of them, or a CSV, xlsx or JSON Lines file with a text column. A column of years, dates or categories makes a series.";
  return uploadZone("train", help, "Choose a corpus…", async (upload, files, show) => {
    const { columns, text_column } = await post("models/corpus", { upload });
    const dated =
      files.length === 1 && !/\.txt$/i.test(files[0].name)
        ? columns.find((/** @type {string} */ column) => /^(year|date|decade)$/i.test(column))
        : undefined;
    const name =
      files[0].name
        .replace(/\..*$/, "")
        .replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")
        .replace(/^[-_]+|[-_]+$/g, "")
        .slice(0, 50) || "corpus";
    /** @type {Json} */
    const options = { upload, name, text_column, by: dated };
    const problem = h("div");
    const periods = periodChooser(options, (busy) => (start.disabled = busy));
    /** @param {string} key @param {unknown} value */
    const choose = (key, value) => {
      options[key] = value || undefined;
      if (["text_column", "by", "width", "bounds"].includes(key)) periods.update();
    };
    /** @param {string} label @param {string} key @param {string} placeholder */
    const text = (label, key, placeholder = "") => {
      const input = h("input", {
        value: options[key] ?? "",
        placeholder,
        size: key === "width" ? 10 : 18,
        oninput: () => choose(key, input.value.trim()),
      });
      return field(label, input);
    };
    /** @param {string} label @param {string} key @param {string} placeholder */
    const number = (label, key, placeholder = "auto") =>
      field(
        label,
        numberInput(undefined, (value) => (options[key] = value), { min: 0, placeholder }),
      );
    /** @param {string} label @param {string} key @param {string} none */
    const column = (label, key, none) =>
      field(
        label,
        select([["", none], ...columns], options[key] ?? "", (value) => choose(key, value)),
      );
    const train = async () => {
      if (options.only?.length < 2) return fill(problem, failure(new Error("Tick at least two to make a series.")));
      start.disabled = true;
      fill(problem);
      try {
        const name = await finished(await post("models/train", options));
        if (name) show(added(name));
      } catch (error) {
        fill(problem, failure(error));
      }
      start.disabled = false;
    };
    const start = button("Train", train, { class: "primary" });
    show(
      form(
        text("Name", "name"),
        column("Text column", "text_column", "Choose…"),
        column("Split by", "by", "Nothing"),
        text("Years per period", "width", "auto"),
        number("Runs", "runs", "1"),
      ),
      periods.element,
      h(
        "details",
        {},
        h("summary", {}, "More settings"),
        form(
          text("Period bounds", "bounds", "1900,1950,2000"),
          number("Dimensions", "dimensions"),
          number("Window", "window", "5"),
          number("Minimum count", "min_count"),
          number("Epochs", "epochs"),
          number("Training seed", "seed", "0"),
        ),
        checkbox("Faster for one big corpus, but not repeatable", false, (fast) => (options.fast = fast)),
      ),
      problem,
      h(
        "div",
        { class: "row" },
        start,
        button("Discard", () => (periods.stop(), discard(upload), show())),
      ),
    );
    periods.update();
  });
}

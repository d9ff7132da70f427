/** Save and open the whole study, and write its report. */
import { request, send } from "./api.js";
import { button, dialog, h, menu, toast } from "./dom.js";
import { filePicker, save } from "./files.js";
import { effective, fitOf } from "./fit.js";
import { patiently } from "./jobs.js";
import { checked } from "./state.js";
import { set, store } from "./store.js";

/** The controls may be checking words against another view's model, so the study's own is asked anew. */
const asShown = async (state = store.value) => effective(state, await fitOf(state).catch(() => null));

async function saveStudy() {
  save(await (await request("study/save", await asShown())).blob(), `${store.value.model}-study.json`);
  toast(
    `Saved, as the views stand now on ${store.value.model}. Work on another model or list needs a study of its own.`,
  );
}

/** Nothing changes until the whole file is known to be sound. @param {File} file */
async function openStudy(file) {
  const study = await (await send("study/open", { method: "POST", body: file })).json();
  const { state, invalid } = checked(study.state);
  if (invalid.length) throw new Error(`${file.name} is damaged in: ${invalid.join(", ")}. Your work is unchanged.`);
  if (!study.problems.length) return set(state);
  const anyway = button("Open it anyway", () => (set(state), box.close()));
  const box = dialog(
    "This study needs other models",
    study.problems.map((/** @type {string} */ problem) => h("p", {}, problem)),
    h(
      "footer",
      {},
      anyway,
      button("Keep my work", () => box.close(), { class: "primary" }),
    ),
  );
}

/** @param {boolean} audit */
async function saveReport(audit) {
  const response = await patiently(`report?${audit ? "audit" : ""}`, await asShown(), (job) => toast(`${job.stage}…`));
  save(await response.blob(), `${store.value.model}-${audit ? "audit" : "report"}.html`);
  toast("The report is ready.");
}

export const studyMenu = () =>
  menu(
    "Study",
    button("Save the study", () => saveStudy().catch(toast)),
    filePicker("Open a study…", ([file]) => openStudy(file).catch(toast), { accept: ".json" }),
    button("Report of this study", () => saveReport(false).catch(toast)),
    button("Standard audit report", () => saveReport(true).catch(toast)),
  );

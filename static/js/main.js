/** Starts the page: the header, the shared controls, and each view when it is first opened. */
import { mountBanners } from "./banners.js";
import { axesControl } from "./controls/axes.js";
import { listsControl } from "./controls/lists.js";
import { modelControl, scoringControl } from "./controls/scoring.js";
import { button, byId, fill, h } from "./dom.js";
import * as explore from "./explore/index.js";
import { counted } from "./format.js";
import { entryOf, shelf } from "./shelf.js";
import { ownModels } from "./state.js";
import { on, redo, set, undo } from "./store.js";
import { studyMenu } from "./study.js";

/** @type {Record<string, [string, () => Promise<{mount: (root: HTMLElement, controls: HTMLElement) => void}>]>} */
const VIEWS = {
  explore: ["Explore", async () => explore],
  evidence: ["Evidence", () => import("./views/evidence/index.js")],
  trends: ["Trends", () => import("./views/trends/index.js")],
  change: ["Usage change", () => import("./views/change/index.js")],
  models: ["Models", () => import("./views/models/index.js")],
};

/** @type {Map<string, HTMLElement[]>} */
const mounted = new Map();

on(["view"], [], ({ view }) => {
  const links = Object.entries(VIEWS).map(([key, [label]]) =>
    button(label, () => set({ view: key }), { "aria-current": key === view ? "page" : undefined }),
  );
  fill(byId("views"), links);
  document.body.dataset.view = view;
  document.title = `${VIEWS[view][0]} · WordBias`;
  if (!mounted.has(view)) {
    const [root, controls] = [h("div", { class: view === "explore" ? "explore" : "sheet" }), h("div")];
    mounted.set(view, [root, controls]);
    byId("view").append(root);
    byId("view-controls").append(controls);
    root.ariaBusy = "true";
    VIEWS[view][1]()
      .then(
        (module) => module.mount(root, controls),
        () => root.append("This view could not be loaded. Reload the page once the server is back."),
      )
      .finally(() => (root.ariaBusy = "false"));
  }
  for (const [key, elements] of mounted) for (const element of elements) element.hidden = key !== view;
});

on(["model", "view", "trends", "trend", "compare", "change"], [shelf], (state) => {
  const own = ownModels(state);
  const model = own?.series ?? (own?.b ? `${own.a} and ${own.b}` : state.model);
  const entry = own?.b ? undefined : entryOf(model);
  const facts = entry && ` · ${entry.format}${entry.periods.length ? "" : ` · ${counted(entry.words, "word")}`}`;
  fill(byId("in-use"), h("strong", {}, model || "No model yet"), facts);
  byId("in-use").title = entry?.description ?? "";
});

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input:not([type=range]), textarea, dialog");
  if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(event.key.toLowerCase())) return;
  event.preventDefault();
  (event.shiftKey || event.key === "y" ? redo : undo)();
});

byId("shared").append(modelControl(), listsControl(), axesControl(), scoringControl());
byId("study").append(studyMenu());
mountBanners(byId("banners"));

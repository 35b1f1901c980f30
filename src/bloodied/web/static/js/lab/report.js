// Following a lab job, and drawing its report.

import { get, post } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";

const POLL_MS = 250;
const DOWNLOADS = { html: "Web page", md: "Markdown", json: "JSON" };

function cell(text) {
  const [, figure, interval] = text.match(/^(.+?) (\(.+\))$/) ?? [null, text];
  return h("td", figure, interval && [" ", h("small", interval)]);
}

function grid({ header, rows, detail }) {
  const table = h(
    ".scrolls",
    { tabIndex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          header.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h(
        "tbody",
        rows.map(([name, ...cells]) => h("tr", h("th", { scope: "row" }, name), cells.map(cell))),
      ),
    ),
  );
  return detail ? h("details", h("summary", `Table: ${header.join(" · ")}`), table) : table;
}

function chart({ title, number }, folder) {
  const dark = h("source", { media: "(prefers-color-scheme: dark)", srcset: `${folder}/${number}-dark.svg` });
  const picture = h("picture", dark, h("img", { src: `${folder}/${number}-light.svg`, alt: title }));
  return h("figure", h(".scrolls", { tabIndex: 0 }, picture), h("figcaption", title));
}

const BLOCKS = {
  heading: ({ text }) => h("h3", text),
  paragraph: ({ text }) => h("p", text),
  bullets: ({ items }) =>
    h(
      "ul.working",
      items.map((item) => h("li", item)),
    ),
  grid,
  chart,
};

function headline({ rules, figures }) {
  return h(
    "section",
    h("h4", rules),
    Object.entries(figures).map(([label, figure]) => h("p", h("b", figure), " ", label)),
  );
}

function report({ title, headlines, blocks }, folder) {
  const link = ([kind, label]) =>
    h("a.button", { href: `${folder}/report.${kind}`, download: `report.${kind}` }, label);
  return h(
    "article.report",
    h("h3.title", title),
    headlines.length > 0 && h(".headlines", headlines.map(headline)),
    blocks.map((block) => BLOCKS[block.kind](block, folder)),
    h(".buttons", h("span.quiet", "Download"), Object.entries(DOWNLOADS).map(link)),
  );
}

export const cancel = (job) => post(`lab/jobs/${job}/cancel`).catch(() => {}); // one that is gone needs no stopping

/** Show a job's progress in `place`, and then its report. It gives up once something else takes the place. */
export async function showJob(place, job) {
  const bar = h("progress", { "aria-label": "Progress" });
  const note = h("p.quiet", "Starting. The very first run also compiles the simulator, which takes some seconds.");
  fill(
    place,
    h(
      ".waiting",
      bar,
      note,
      button("Cancel", () => cancel(job)),
    ),
  );
  while (bar.isConnected) {
    const status = await get(`lab/jobs/${job}`).catch((error) => ({ failure: error.message }));
    if (!bar.isConnected) return;
    if (status.failure) return fill(place, h("p.problem", { role: "alert" }, status.failure));
    if (status.report) return fill(place, report(status.report, `/api/lab/jobs/${job}`));
    if (status.progress) {
      bar.value = status.progress;
      note.textContent =
        status.progress < 1 ? `Fighting it out: ${Math.floor(100 * status.progress)}%` : "Drawing the charts";
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

// The campaign's prepared encounters: how hard each is, and bringing one to the table.

import { get } from "../../common/api.js";
import { button, fill, h } from "../../common/dom.js";
import { check, dialog, text, valuesOf } from "../../common/forms.js";
import { makeFair, riskBadge, tryAsDay } from "../../lab/risk.js";
import { run, write } from "../../table/commands.js";
import { quote } from "../../table/lines.js";
import { screen } from "../../table/screen.js";
import { tablesOf } from "../picking/choices.js";
import { buildEncounter, ratingWords, recount } from "./builder.js";

const ARRIVALS = { hidden: "Bring in hidden", together: "On one initiative count" };
const FEW = 8; // more than this get a search box
const HINT =
  "The figures are for the party as it stands now, wounds and all. Tick several to try them as a day, in that order.";
const NONE = "Build your fights ahead, even in the middle of one. The players learn nothing of them.";

/** @param {Api.Headcount} group */
const headcount = ({ name, count, ally }) =>
  `${count > 1 ? `${count} × ` : ""}${name}${ally ? " (joins the party)" : ""}`;

export async function listEncounters() {
  const attempt = (work) => box.attempt(work);
  const list = h("ul.encounters");
  const news = h("p.news-line", { role: "status" });
  const filter = text("", { type: "search", placeholder: "Search", "aria-label": "Search", oninput: draw });
  const arrival = h(
    ".kinds",
    Object.entries(ARRIVALS).map(([flag, label]) => check(flag, label)),
  );
  // Out of a fight, nobody has a count yet.
  /** @type {HTMLElement} */ (arrival.lastElementChild).hidden = !screen.order.length;
  const day = button("Try them as a day…", () => tryAsDay([...ticked]));
  const ticked = new Set();
  /** @type {Api.Prepared[]} */
  let encounters = [];
  let bringing = false; // a second press, before the answer to the first, must not bring a second copy

  // Only those that can be seen are simulated: there may be hundreds.
  const sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      sight.unobserve(target);
      fill(target, riskBadge({ encounter: target.getAttribute("data-encounter") ?? "" }));
    }
  });

  async function reload() {
    encounters = await get("encounters");
    for (const name of ticked) if (!encounters.some((each) => each.name === name)) ticked.delete(name);
    fill(news);
    draw();
  }

  async function bring(name) {
    if (bringing) return;
    bringing = true;
    try {
      await run(["bring", quote(name), ...Object.keys(valuesOf(box.form))].join(" "));
      box.close();
    } finally {
      bringing = false;
    }
  }

  function fair(name) {
    makeFair({ encounter: name }, async (counts) => {
      const groups = await get("encounters/contents", { name });
      recount(groups, counts);
      await write("encounters", { name, was: name, creatures: tablesOf(groups) });
      await reload();
    });
  }

  async function drop(name) {
    await run(`encounters drop ${quote(name)}`);
    const seen = screen.position;
    await reload();
    // With `seen`, it is refused if anything else has become the last step.
    const undo = button("Put it back", () => attempt(() => write("run", { line: "undo", seen }).then(reload)), "small");
    fill(news, `Deleted ${name}. `, undo);
    undo.focus();
  }

  function tick(name, wanted) {
    if (wanted) ticked.add(name);
    else ticked.delete(name);
    day.disabled = ticked.size < 2;
  }

  /** @param {Api.Prepared} encounter */
  function item({ name, groups, rating }) {
    const tool = (label, work, kind) => button(label, () => attempt(work), kind, { "aria-label": `${label}: ${name}` });
    const risk = h("span", { "data-encounter": name });
    sight.observe(risk);
    return h(
      "li",
      check("", h("b", name), { checked: ticked.has(name), onchange: ({ target }) => tick(name, target.checked) }),
      h(
        ".buttons",
        tool("Edit", () => buildEncounter(name, reload), "bare.small"),
        tool("Make it fair", () => fair(name), "bare.small"),
        tool("Delete", () => drop(name), "bare.small"),
        tool("Bring in", () => bring(name), "strong"),
      ),
      h("p.quiet", groups.map(headcount).join(", ")),
      h(".encounter-verdict", ratingWords(rating), risk),
    );
  }

  function draw() {
    const wanted = filter.value.trim().toLowerCase();
    const shown = encounters.filter((each) =>
      [each, ...each.groups].some(({ name }) => name.toLowerCase().includes(wanted)),
    );
    sight.disconnect();
    fill(list, shown.length ? shown.map(item) : h("li.quiet", encounters.length ? "None matches." : NONE));
    filter.hidden = encounters.length <= FEW && !wanted;
    day.disabled = ticked.size < 2;
  }

  await reload();
  const tools = h(
    ".buttons",
    button("New encounter…", () => attempt(() => buildEncounter(undefined, reload)), "primary"),
    day,
    filter,
  );
  const box = dialog({
    title: "Encounters",
    size: "widest.tall",
    body: [tools, h("small", HINT), list],
    aside: [news, arrival],
  });
  box.addEventListener("close", () => sight.disconnect());
}

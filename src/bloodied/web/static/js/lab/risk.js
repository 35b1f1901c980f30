// The risk of an encounter to the party as it stands, under the table's own rules.

import { post, searchFor } from "../common/api.js";
import { fill, h, newestOnly } from "../common/dom.js";
import { dialog, field, row, select, text } from "../common/forms.js";
import { ACTIVITIES } from "../common/words.js";
import { allowButtons, allowedChips } from "./allowing.js";
import { reportDialog } from "./deadly.js";

/** @typedef {{ encounter: string } | { creatures: object[] }} Foes A prepared encounter, or tables of fields */

const RISKS = [
  ["0.01", "Fairly safe: 1%"],
  ["0.05", "A little risky: 5%"],
  ["0.2", "Dangerous: 20%"],
  ["0.5", "Deadly: 50%"],
];
const DANGEROUS = 0.05;

export const against = (...fights) => ({ party: { table: true }, fights, allies: true });

// A browser has few connections, and the table needs some of them, so questions wait their turn here.
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
function inTurn(ask) {
  const answer = queue.then(ask);
  queue = answer.catch(() => {});
  return answer;
}

/**
 * An element that fills itself with the chance of a death. One that has left the page by its turn asks nothing.
 * @param {Foes} foes
 * @param {string[]} allow The gaps that the game master has allowed.
 * @param {(allow: string[]) => unknown} keep Takes a new list of those.
 */
export function riskBadge(foes, allow, keep) {
  const badge = h("span.risk.quiet", "Simulating…");
  /** @param {Api.Risk} risk */
  function show({ reliable, chance, figure, range, retreat, sentence, allowable }) {
    badge.title = sentence;
    badge.className = `risk ${!reliable ? "unsure" : chance > DANGEROUS ? "high" : ""}`;
    const figures = [
      h("span", h("strong", range), " chance of a death or a defeat, from merciful foes to ruthless"),
      h("span", h("b", figure), " with fair play"),
      h("span", `${retreat} of a retreat`),
    ];
    const add = (name) => keep([...allow, name]);
    fill(badge, reliable ? figures : h("span", sentence), allowButtons(allowable, add), allowedChips(allow, keep));
  }
  const ask = () => badge.isConnected && post("lab/risk", { ...against(foes), allow }).then(show);
  setTimeout(() => inTurn(ask).catch((error) => fill(badge, error.message)));
  return badge;
}

/**
 * Suggest the number of each foe for a chosen risk. `take` gets them by name, with 0 for one to leave out.
 * @param {Foes} foes
 * @param {(counts: Record<string, number>) => unknown} take
 */
export function makeFair(foes, take, /** @type {string[]} */ allow = []) {
  const risk = select("", RISKS, { value: String(DANGEROUS), onchange: () => suggest() });
  const answer = h(".suggestion", { role: "status" });
  /** @type {Api.FairFight | null} */
  let found = null;
  const box = dialog({
    title: "Make it fair",
    body: [field("The most chance of a death or a defeat", risk), answer],
    action: "Use these numbers",
    submit: () => (found ? take(found.counts) : "stay"),
  });

  const ready = (yes) => Object.assign(box.go || {}, { disabled: !yes });
  const search = searchFor(box, "lab/fair");
  const ask = newestOnly(
    () => search({ ...against(foes), allow, risk: Number(risk.value) }),
    /** @param {Api.FairFight | Error} reply */
    (reply) => {
      if (reply instanceof Error) return fill(answer, h("p.problem", reply.message));
      found = reply;
      ready(true);
      const counts = Object.entries(reply.counts).map(([name, count]) => h("li", h("b", count), ` × ${name}`));
      const over = !reply.within && h("p.problem", "Even one of them may be riskier than that.");
      fill(answer, over, h("ul", counts), h("p", reply.risk.sentence));
    },
  );

  function suggest() {
    found = null;
    ready(false);
    fill(answer, h("p.quiet", "Trying numbers…"));
    ask();
  }
  suggest();
}

/**
 * Play prepared encounters one after another, in this order.
 * @param {string[]} names
 */
export function tryAsDay(names) {
  const day = against(...names.map((encounter) => ({ encounter })));
  const between = row(
    field("Between fights", select("activity", ACTIVITIES)),
    field("For", text("span", { value: "1h", required: true })),
  );
  const box = dialog({
    title: "Try them as a day",
    body: [h("p", names.join(", then ")), between],
    action: "Simulate",
    async submit(values) {
      await reportDialog("How deadly is this day?", (allow) => post("lab/compare", { ...day, ...values, allow }));
      box.close();
    },
  });
}

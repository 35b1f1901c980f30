// A random encounter for the party as it stands, with a chosen risk.

import { searchFor } from "../common/api.js";
import { button, fill, h, newestOnly } from "../common/dom.js";
import { dialog, field, select } from "../common/forms.js";

// Each lies well inside the risks that a report calls by that word, so that what is drawn gets the word asked for.
const RISKS = [
  ["0.005", "Fairly safe: about 0.5%"],
  ["0.03", "A little risky: about 3%"],
  ["0.12", "Dangerous: about 12%"],
  ["0.35", "Deadly: about 35%"],
];

/**
 * @param {(drawn: Api.Drawn) => unknown} take
 * @param {boolean} replaces There are creatures that these would take the place of.
 */
export function drawAtRandom(take, replaces) {
  const risk = select("", RISKS, { value: "0.03", onchange: () => again() });
  const answer = h(".suggestion", { role: "status" });
  const another = button("Draw another", () => again());
  /** @type {Api.Drawn | null} */
  let found = null;
  const box = dialog({
    title: "Draw at random",
    body: [field("The chance of a death or a defeat", risk, "From the bestiary and your library"), answer],
    action: replaces ? "Use these instead" : "Use these",
    submit: () => (found ? take(found) : "stay"),
    aside: another,
  });

  const search = searchFor(box, "lab/draw");
  const ask = newestOnly(
    () => search({ risk: Number(risk.value) }),
    /** @param {Api.Drawn | Error} reply */
    (reply) => {
      another.ariaDisabled = "false";
      if (reply instanceof Error) return fill(answer, h("p.problem", reply.message));
      found = reply;
      Object.assign(box.go || {}, { disabled: false });
      const groups = reply.groups.map(({ card, count }) => h("li", h("b", count), ` × ${card.name}`));
      fill(answer, reply.caution && h("p.problem", reply.caution), h("ul", groups), h("p", reply.risk.sentence));
    },
  );

  let asked = "";
  function again() {
    if (another.ariaDisabled === "true" && asked === risk.value) return;
    [found, asked, another.ariaDisabled] = [null, risk.value, "true"];
    Object.assign(box.go || {}, { disabled: true });
    fill(answer, h("p.quiet", "Trying monsters…"));
    ask();
  }
  again();
}

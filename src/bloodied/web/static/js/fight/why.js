// The working behind a creature's numbers, its whole stat block, and what one of its conditions does.

import { get } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { dialog, facts } from "../common/forms.js";
import { capital } from "../common/words.js";
import { complain, run } from "../table/commands.js";
import { quote, wordsFor } from "../table/lines.js";
import { living } from "../table/screen.js";

const BLOCK = "Under these rules, before wounds and effects";
const first = (selector, words) => h(selector, { tabIndex: -1, autofocus: true }, words);

/**
 * @param {Api.ScreenCreature} creature
 * @param {(found: Api.Working) => {title: string, body: unknown[]}} draw
 */
async function show({ id }, draw) {
  try {
    dialog({ ...draw(await get(`creatures/${id}/why`)), size: "wide" });
  } catch (error) {
    complain(error);
  }
}

/** It may take a second or two, which the rest of the dialog doesn't wait for. */
function outlookOf({ id }) {
  const callout = h("p.callout", "Working out its outlook…");
  get(`creatures/${id}/outlook`).then(
    ({ words }) => callout.replaceChildren(capital(words)),
    ({ message }) => callout.replaceChildren(message),
  );
  return callout;
}

export const showWhy = (creature) =>
  show(creature, ({ why: [now, ...working], block }) => ({
    title: `${creature.name}: why`,
    body: [
      first("p.lead", now),
      outlookOf(creature),
      h(
        "ul.working",
        working.map((line) => h("li", line)),
      ),
      h("h3", BLOCK),
      facts(block),
    ],
  }));

export const showBlock = (creature) =>
  show(creature, ({ source, block }) => ({
    title: creature.name,
    body: [source && [first("h3", "As it was given"), h("p.source", source)], first("h3", BLOCK), facts(block)],
  }));

/**
 * @param {Api.ScreenCreature} creature
 * @param {Api.Chip} chip
 */
export function showCondition(creature, { name, label, why, does, but, left, removable }) {
  const sharing = living().filter(({ chips }) => chips.some((each) => each.label === label && each.removable));
  const clear = (words, holders, force = "") =>
    button(words, () =>
      box.attempt(async () => {
        await run(`${wordsFor(holders).join(" ")} not ${quote(label)} ${force}`.trim());
        box.close();
      }),
    );
  const body = [
    first("p.lead", capital(does || name)),
    h("p", capital(why), left && ` (${left} left)`),
    but && h("p.reminders", h("b", "Not applied: "), but),
    h(
      ".buttons",
      removable ? clear(`Clear ${name}`, [creature]) : !creature.dead && clear("Lift it by force", [creature], "force"),
      removable && sharing.length > 1 && clear(`Clear it from all ${sharing.length}`, sharing),
    ),
  ];
  const box = dialog({ title: `${creature.name}: ${name}`, body });
}

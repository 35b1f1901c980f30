// Showing a creature that the server has read: its converted figures, and what to beware of.

import { h } from "../common/dom.js";
import { facts } from "../common/forms.js";

export const SIDES = [
  ["party", "Party"],
  ["foes", "Foes"],
];

const SHELVES = { own: "Yours", replaced: "Yours, in place of the built-in one" };
const LEADS = {
  refused: "These rules can’t use it: ",
  converted: "Converted from ",
  unread: "Not understood: ",
  unmodelled: "Left to you in play: ",
  assumed: "Assumed: ",
};

/** @param {Api.Note} note */
const note = ({ kind, text }) => h(`p.note.${kind}`, LEADS[kind] && h("b", LEADS[kind]), text);

/** @param {Api.Card} card */
export const notesOn = ({ notes }) => notes.map(note);

/**
 * A line that opens to the whole stat block, with its notes below. Those that ask for no decision now are folded
 * away too: what no rule runs, and what was assumed of a creature that is already in the library.
 * @param {Api.Listed} listed
 * @param {any} tools
 */
export function cardItem({ card, shelf }, tools) {
  const canWait = ({ kind }) => kind === "unmodelled" || (Boolean(shelf) && kind === "assumed");
  const marks = [
    shelf && SHELVES[shelf] && h("span.chip.tally", SHELVES[shelf]),
    card.hidden && h("span.chip.veiled", "hidden"),
  ];
  const summary = h("summary", h("b", card.name), " ", marks, " ", h("span.quiet", card.brief));
  const details = h("details", summary);
  // A list has hundreds, so a block is drawn when it is wanted.
  details.addEventListener("toggle", () => details.append(facts(card.block), ...card.notes.filter(canWait).map(note)), {
    once: true,
  });
  return h("li", details, h(".counter", tools), card.notes.filter((each) => !canWait(each)).map(note));
}

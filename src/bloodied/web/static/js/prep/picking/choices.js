// What has been chosen from a list of creatures: how many of each, on which side, and with which edits.

import { button, h } from "../../common/dom.js";
import { check, number, select } from "../../common/forms.js";
import { cardItem, SIDES } from "../cards.js";
import { editorDialog } from "../editor/editor.js";

export const MOST_OF_ONE = 200;

/**
 * @typedef {object} Choice
 * @property {Api.Card} card
 * @property {number} count
 * @property {string} [side] Set when it isn't the card's own.
 * @property {boolean} [updates] It is a newer sheet for a creature on the table.
 * @property {boolean} [edited]
 */

/** @param {Choice} choice */
export const fieldsOf = ({ card, side }) => ({ ...card.fields, side: side ?? card.side });

/** What the server takes: a table of fields for each choice, with its count. */
export const tablesOf = (chosen) =>
  chosen.filter(({ count }) => count).map((each) => ({ ...fieldsOf(each), count: each.count }));

/**
 * Choices outlive a new search.
 * @param {{ changed: () => void, attempt: (work: () => any) => any, side?: string, offersUpdates?: boolean, keepsOnly?: boolean }} context
 */
export function choices({ changed, attempt, side, offersUpdates, keepsOnly }) {
  /** @type {Map<string, Choice>} */
  const made = new Map();
  let sideOfAll = side;

  /** @param {Api.Listed} listed */
  function choiceOf({ key, card }) {
    const known = made.get(key);
    const choice = known ?? { card, count: 0, side: sideOfAll };
    if (!choice.edited) choice.card = card;
    made.set(key, choice);
    return choice;
  }

  /** The character on the table whose newer sheet this is, unless it has been renamed here. */
  const newerOf = (listed) => offersUpdates && choiceOf(listed).card.name === listed.card.name && listed.newer;

  /** There may be another foe of one name, but not another member of the party. */
  const onlyUpdates = (listed) => newerOf(listed) && listed.card.side === "party";

  function take(listed) {
    const choice = choiceOf(listed);
    if (onlyUpdates(listed)) choice.updates = choice.edited || listed.newer.changes.length > 0;
    else choice.count ||= 1;
  }

  /** Take in what was chosen elsewhere, joining it to any group of the same creature. */
  function add(chosen) {
    const same = [...made.values()].find((each) => JSON.stringify(fieldsOf(each)) === JSON.stringify(fieldsOf(chosen)));
    if (same) same.count += chosen.count;
    else made.set(`added ${made.size}`, { ...chosen });
  }

  function updateOffer(choice, { name, changes }) {
    if (!changes.length && !choice.edited) return h("p.note.news", `${name} is on the table, with this same sheet.`);
    function onchange({ target }) {
      choice.updates = target.checked;
      changed();
    }
    const label = [`Update ${name}’s sheet on the table, and keep the wounds`, h("small", changes.join("; "))];
    return h(".note.news", check("", label, { checked: Boolean(choice.updates), onchange }));
  }

  /** @param {Api.Listed} listed */
  function item(listed) {
    const choice = choiceOf(listed);
    const { name } = choice.card;
    function set(values) {
      Object.assign(choice, values);
      changed();
    }
    const count = number("", { min: 0, max: MOST_OF_ONE, placeholder: "0", "aria-label": `How many ${name}` });
    count.value = String(choice.count || "");
    count.oninput = () => set({ count: Number(count.value) });
    function oneMore() {
      set({ count: choice.count + 1 });
      count.value = String(choice.count);
    }
    const sides = select("", SIDES, { value: choice.side ?? choice.card.side, "aria-label": `Side of ${name}` });
    sides.onchange = () => set({ side: sides.value });
    function save({ card }) {
      Object.assign(choice, { card, side: card.side, edited: true, updates: false });
      take(listed);
      changed();
      element.replaceWith(item(listed));
    }
    const edit = () =>
      editorDialog({ title: `Edit ${name}`, action: "Done", fields: fieldsOf(choice), hideable: !keepsOnly, save });
    const element = cardItem({ ...listed, card: choice.card }, [
      button("Edit", () => attempt(edit), "bare.small", { "aria-label": `Edit ${name}` }),
      !onlyUpdates(listed) && sides,
      !onlyUpdates(listed) &&
        !keepsOnly && [count, button("+", oneMore, "again.more", { "aria-label": `One more ${name}` })],
    ]);
    const newer = newerOf(listed);
    if (newer) element.append(updateOffer(choice, newer));
    return element;
  }

  return {
    item,
    take,
    add,
    /** @returns {Api.Listed[]} */
    all: () => [...made].map(([key, { card }]) => ({ key, card })),
    chosen: () => [...made.values()].filter(({ count, updates }) => count || updates),
    /** The fields of each that is no longer as it was read, by key. */
    altered: () =>
      Object.fromEntries(
        [...made].filter(([, each]) => each.edited || each.side).map(([key, each]) => [key, fieldsOf(each)]),
      ),
    untick() {
      for (const choice of made.values()) Object.assign(choice, { count: 0, updates: false });
    },
    forget() {
      made.clear();
      sideOfAll = side;
    },
    putOn(wanted) {
      sideOfAll = wanted || undefined;
      for (const choice of made.values()) choice.side = sideOfAll;
    },
  };
}

// Choosing creatures: from the bestiary, a form, pasted text or a file, or the sample party. All the tabs count.

import { button, fill, h } from "../common/dom.js";
import { dialog, reveal, tabs } from "../common/forms.js";
import { keepUnsaved } from "../common/unsaved.js";
import { plural } from "../common/words.js";
import { tablesOf } from "./picking/choices.js";
import { importPane } from "./picking/importing.js";
import { bestiaryPane, byHandPane, samplePane } from "./picking/panes.js";

export const BESTIARY = "bestiary";
export const BY_HAND = "by-hand";
export const PASTE = "paste";
export const SAMPLE = "sample";

const LABELS = { [BESTIARY]: "Bestiary", [BY_HAND]: "By hand", [PASTE]: "Paste or upload", [SAMPLE]: "Sample party" };
const MOST_NAMED = 8;

/** @param {import("./picking/choices.js").Choice[]} chosen */
function tallyWords(chosen) {
  const added = chosen.filter(({ count }) => count);
  const words = added.map(({ card, count }) => `${count} × ${card.name}`);
  const total = added.reduce((sum, { count }) => sum + count, 0);
  const updated = chosen.filter(({ updates }) => updates).map(({ card }) => `update ${card.name}`);
  return [...(words.length > MOST_NAMED ? [plural(total, "creature")] : words), ...updated].join(", ");
}

/**
 * `take` gets a table of creature fields for each choice, the values of the controls in `aside`, and the choices
 * themselves. With `side`, creatures start on that side whatever their sheets say. With `offersUpdates`, a file's
 * character who is on the table already is offered as a newer sheet, which is among the choices only.
 * @param {object} given
 * @param {string} given.title
 * @param {string} given.first
 * @param {(creatures: any[], values: any, chosen: import("./picking/choices.js").Choice[]) => any} given.take
 * @param {any} [given.aside]
 * @param {string} [given.side]
 * @param {boolean} [given.offersUpdates]
 */
export function pickCreatures({ title, first, take, aside, side, offersUpdates }) {
  const tally = h(".tally-of-choices", { role: "status" });
  const context = { attempt: (work) => box.attempt(work), changed, side, offersUpdates };
  const panes = {
    [BESTIARY]: bestiaryPane(context),
    [BY_HAND]: byHandPane(context),
    [PASTE]: importPane(context),
    [SAMPLE]: samplePane(context, first === SAMPLE),
  };
  let open = first;

  function changed() {
    const group = ([key, pane]) => {
      const words = tallyWords(pane.soFar());
      const drop = () => clear(key);
      return words && h("span", words, button("✕", drop, "bare.small", { "aria-label": `Leave out ${words}` }));
    };
    fill(tally, Object.entries(panes).map(group));
  }

  function clear(...keys) {
    for (const key of keys) panes[key].clear();
    changed();
  }

  function opened(key) {
    open = key;
    changed();
    box.attempt(() => panes[key].opened?.());
    /** @type {HTMLElement} */ (box.querySelector("[autofocus]")).focus();
  }

  async function chosenIn(key) {
    const alone = key === open && Object.values(panes).every((pane) => !pane.soFar().length);
    try {
      return await panes[key].chosen(alone);
    } catch (error) {
      if (key !== open) strip.open(key);
      const wrong = box.querySelector("[aria-invalid=true]");
      if (wrong) reveal(wrong);
      throw error;
    }
  }

  async function submit(values) {
    const chosen = [];
    for (const key of Object.keys(panes)) chosen.push(...(await chosenIn(key)));
    if (!chosen.length) throw new Error("Choose at least one creature.");
    await take(tablesOf(chosen), values, chosen);
    if (!panes[open].wantsAnother?.()) return;
    clear(...Object.keys(panes));
    opened(open);
    return "stay";
  }

  const contents = Object.fromEntries(Object.entries(panes).map(([key, pane]) => [key, pane.content]));
  const strip = tabs(contents, first, opened, LABELS);
  const box = dialog({ title, size: "widest.tall", body: strip, action: "Add", aside: [tally, aside], submit });
  keepUnsaved(box, () => Object.values(panes).some((pane) => pane.begun()));
  opened(first);
}

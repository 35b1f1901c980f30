// Editing a creature that is on the table: what it has left now, and its sheet.

import { h } from "../common/dom.js";
import { field, number, row } from "../common/forms.js";
import { capital, spaced } from "../common/words.js";
import { refuseIfWaiting, write } from "../table/commands.js";
import { editorDialog } from "./editor/editor.js";

export async function editCreature({ id, name, pools, tallies }) {
  refuseIfWaiting(); // now, since the form would cover the question of dice
  const present = [
    ...Object.entries(pools).map(([key, pool]) => ({ key, label: `${pool.label} now`, value: pool.now })),
    ...Object.entries(tallies).map(([key, value]) => ({ key, label: capital(spaced(key)), value })),
  ];
  const top = row(
    present.map(({ key, label, value }) => field(label, number(`now.${key}`, { value, required: true }))),
  );

  function save({ changes }, values) {
    const moved = present.filter(({ key, value }) => Number(values[`now.${key}`]) !== value);
    const all = { ...changes, ...Object.fromEntries(moved.map(({ key }) => [`now.${key}`, values[`now.${key}`]])) };
    return Object.keys(all).length > 0 && write(`creatures/${id}/sheet`, { changes: all });
  }

  const aside = h("small", "Wounds are kept, and undo takes an edit back.");
  return editorDialog({ title: `Edit ${name}`, creature: id, top, aside, save });
}

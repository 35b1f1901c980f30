// Editing a creature that is on the table.

import { get } from "../common/api.js";
import { h } from "../common/dom.js";
import { field, row, text } from "../common/forms.js";
import { capital, spaced } from "../common/words.js";
import { lineDialog, quote } from "../table/lines.js";

const SHORT_FIELDS = ["name", "role", "hit_dice", "hp", "ac", "initiative", "str", "dex", "con", "fort", "ref", "will"];
const CAPITALS = { hp: "Base HP", ac: "Printed AC" };

/** Only what was changed is sent, so that the rest can follow from it. */
export async function editCreature(creature) {
  const { fields } = await get(`creatures/${creature.id}/sheet`);
  const input = (name, label, value) => field(label, text(name, { defaultValue: value ?? "" }));
  const sheetInput = (name) => input(name, CAPITALS[name] ?? capital(spaced(name)), fields[name]);
  const pools = Object.entries(creature.pools).map(([name, pool]) => [
    input(`now.${name}`, `${pool.label} now`, pool.now),
    input(`max.${name}`, `${pool.label} maximum`, pool.max),
  ]);
  const tallies = Object.entries(creature.tallies).map(([name, count]) =>
    input(`now.${name}`, capital(spaced(name)), count),
  );
  const body = [
    row(pools, tallies),
    h("h3", "Sheet"),
    row(SHORT_FIELDS.map(sheetInput)),
    row(sheetInput("melee")),
    row(sheetInput("ranged")),
    field("Other fields", text("", { id: "other-fields", placeholder: 'dr=5/silver resist="fire 10"' })),
  ];
  function words() {
    const changed = [...box.form.elements].filter((each) => each.name && each.value !== each.defaultValue);
    const other = box.querySelector("#other-fields").value.trim();
    if (!changed.length && !other) throw new Error("Nothing has been changed.");
    return [
      creature.word,
      "set",
      changed.map((each) => `${each.name}=${/^[\w+-]+$/.test(each.value) ? each.value : quote(each.value)}`),
      other,
    ];
  }
  const box = lineDialog(`Edit ${creature.name}`, "Save", body, words, { size: "wide" });
}

// The one form for a creature, new or old. The server reads it as it is typed, and gives back the converted figures.

import { post } from "../../common/api.js";
import { fill, h } from "../../common/dom.js";
import { dialog, facts, reveal, row } from "../../common/forms.js";
import { keepUnsaved } from "../../common/unsaved.js";
import { afterTyping } from "../asking.js";
import { notesOn } from "../cards.js";
import { theGame } from "../games.js";
import { rows, single } from "./boxes.js";
import { sectionsFor } from "./layout.js";

/**
 * With `creature`, an id on the table, or `fields`, it edits that one. With neither it makes a new one, on `side`.
 * With `hideable` it may be set to arrive hidden.
 * Only what was typed is sent, so that the rest stays as it is or follows from it.
 * @param {{ creature?: number, fields?: object, side?: string, hideable?: boolean, top?: any, changed?: () => void }} given
 */
export function creatureEditor({ creature, fields, side = "party", hideable, top, changed }) {
  const isNew = creature === undefined && !fields;
  /** @type {Map<string, import("./boxes.js").Box>} */
  const boxes = new Map();
  const maxima = row();
  const preview = h(".preview", { role: "region", "aria-label": "Converted figures" });
  let insists = false; // on a name and hit dice, once the form has been sent
  let asked = 0;

  const soon = afterTyping(() => read().catch((error) => fill(preview, h("p.problem", error.message))));
  function edited() {
    asked++;
    soon();
    changed?.();
  }

  function box(about) {
    const made = (about.one ? rows : single)(about, { isNew, changed: edited });
    made.element.classList.toggle("wide", Boolean(about.wide));
    if (isNew && about.choices) made.show(about.name === "side" ? side : (about.usual ?? about.choices[0][0]));
    boxes.set(about.name, made);
    return made.element;
  }

  function section({ title = "", folded = false, lines }) {
    const content = lines.map((line) => row(line.filter(({ name }) => hideable || name !== "hidden").map(box)));
    return folded ? h("details", h("summary", title), content) : h("section", title && h("h3", title), content);
  }

  /** @param {(box: import("./boxes.js").Box) => any} ask */
  function fromBoxes(ask) {
    const all = [...boxes].map(([name, each]) => [name, ask(each)]);
    return Object.fromEntries(all.filter(([, value]) => value !== undefined));
  }
  const changes = () => fromBoxes((each) => each.change());

  /** @param {Api.Drafted} draft */
  function show({ card, values, changes: sent, faults, remarks }) {
    for (const { pool, label } of card?.maxima ?? []) {
      if (!boxes.has(`max.${pool}`)) maxima.append(box({ name: `max.${pool}`, label: `${label} maximum` }));
    }
    const blamed = faults.filter(({ missing }) => insists || !missing);
    for (const [name, each] of boxes) {
      if (card) each.show(values[name], sent[name]);
      if (card && name.startsWith("max.")) each.element.hidden = !(name in values || each.change());
      each.mark(
        blamed.filter(({ field }) => field === name),
        remarks[name],
      );
    }
    const lacking = faults.find(({ field, missing }) => missing && field !== "name");
    preview.classList.toggle("stale", !card && !lacking && Boolean(faults[0].field));
    if (card) fill(preview, h("h3", card.brief), notesOn(card), facts(card.block));
    else if (lacking) fill(preview, h("p.quiet", lacking.message));
    else if (!faults[0].field) fill(preview, h("p.problem", faults[0].message));
  }

  async function read() {
    const mine = ++asked;
    const [typed, untouched] = [changes(), fromBoxes((each) => each.untouched?.())];
    const draft = await post("draft", { creature, fields, untouched, changes: isNew ? { side, ...typed } : typed });
    if (mine === asked) show(draft);
    return draft;
  }

  /** The creature and what was changed. If anything is wrong, it goes to that box and throws. */
  async function result() {
    soon.cancel();
    insists = true;
    const draft = await read();
    const [fault] = draft.faults;
    if (!fault) return draft;
    const place = boxes.get(fault.field)?.place(fault.row);
    if (place) reveal(place.control);
    throw new Error(place ? `${place.label}: ${fault.message}` : fault.message);
  }

  const [identity, ...others] = sectionsFor(theGame()).map(section);
  const form = isNew ? h(".sheet", identity, top, others) : h(".sheet", h(".present", top, maxima), identity, others);
  if (isNew) form.append(h("details", h("summary", "Rolled maxima"), maxima));
  const control = (name) => /** @type {Control} */ (boxes.get(name)?.place(null).control);
  control("name").autofocus = true;
  return { element: h(".editor", form, preview), control, changes, read, result };
}

/** The editor in a dialog of its own. `save` gets what `result` gives, and the values of the controls in `top`. */
export async function editorDialog({ title, action = "Save", save, aside = /** @type {any} */ (null), ...given }) {
  const editor = creatureEditor(given);
  await editor.read();
  const submit = async (values) => save(await editor.result(), values);
  return keepUnsaved(dialog({ title, action, submit, size: "widest.tall", body: editor.element, aside }));
}

// The editor's controls. Each shows what the server works out until something is typed in it, and then holds that.

import { button, fill, h } from "../../common/dom.js";
import { field, select, text } from "../../common/forms.js";

/**
 * @typedef {object} Box
 * @property {HTMLElement} element
 * @property {() => string | string[] | undefined} change What was typed, if that is a change.
 * @property {() => (number | null)[]} [untouched] The place that each row first had, or null if it was typed in.
 * @property {(value: any, sent?: any) => void} show Takes what the server makes of the field, and of its change.
 * @property {(faults: Api.Fault[], remarks?: string[]) => void} mark
 * @property {(row: number | null) => { label: string, control: HTMLElement }} place
 */

let described = 0;
const suchAs = (example) => (example ? `e.g. ${example}` : "");

/** A line under a control, for what is wrong with it or what has become of it. */
function remarkOn(control) {
  const element = h("small.remark", { id: `remark-${++described}` });
  control.setAttribute("aria-describedby", `${element.id} ${control.getAttribute("aria-describedby") ?? ""}`.trim());
  function say(fault, remark = "") {
    control.setAttribute("aria-invalid", String(Boolean(fault)));
    element.classList.toggle("problem", Boolean(fault));
    element.textContent = fault?.message ?? remark;
  }
  return { element, say };
}

/** Someone who has just tabbed into a box is about to type over all of it, so it must stay selected. */
function replaceValue(control, value) {
  if (control.value === value) return;
  const selected = control === document.activeElement && control.selectionEnd - control.selectionStart > 0;
  control.value = value;
  if (selected) control.select();
}

function controlFor({ name, choices, long, example }) {
  const about = { "data-field": name, placeholder: suchAs(example) };
  if (choices) return select("", choices, about);
  return long ? h("textarea", { rows: 3, ...about }) : text("", about);
}

/**
 * One value. In a new creature's form a worked-out figure is a placeholder, so that it is plain what was given.
 * @returns {Box}
 */
export function single(about, { isNew, changed }) {
  const control = controlFor(about);
  const element = field(about.label, control, about.hint);
  const remark = remarkOn(control);
  control.after(remark.element);
  let typed = false;
  let first, followed;
  control.oninput = () => {
    typed = true;
    changed();
  };

  function change() {
    const value = control.value.trim();
    // Typing the old figure over one that has moved is a choice too.
    const asItWas = isNew ? value === "" : value === first && followed === first;
    return typed && !asItWas ? value : undefined;
  }

  function show(value = "") {
    first ??= value;
    if (change() === "") control.setAttribute("placeholder", value);
    if (change() !== undefined) return;
    followed = value;
    if (isNew && !about.choices) control.setAttribute("placeholder", value || suchAs(about.example));
    else if (!typed || control.value.trim() !== value) replaceValue(control, value);
    typed &&= isNew;
  }

  function mark(faults) {
    const moved = !isNew && change() === undefined && followed !== first;
    control.classList.toggle("moved", moved);
    remark.say(faults[0], moved ? `was ${first || "blank"}` : "");
  }

  return { element, change, show, mark, place: () => ({ label: about.label, control }) };
}

/**
 * A list with a row for each attack or ability.
 * @returns {Box}
 */
export function rows({ name, label, one, example, hint }, { isNew, changed }) {
  const list = h("ul");
  let entries = [];
  let typed = false;
  let first;
  const labelOf = (at) => (at ? `${one} ${at + 1}` : one);
  const values = () => entries.map(({ control }) => control.value.trim());

  function edited() {
    typed = true;
    changed();
  }

  function entry(value, /** @type {number | null} */ place = null) {
    const control = text("", { value, placeholder: suchAs(example), "data-field": name, oninput });
    const made = { control, place, remark: remarkOn(control), remover: button("✕", remove, "bare.small") };
    function oninput() {
      made.place = null;
      edited();
    }
    function remove() {
      entries = entries.filter((each) => each !== made);
      draw();
      adder.focus();
      edited();
    }
    return made;
  }

  function draw() {
    for (const [at, { control, remover }] of entries.entries()) {
      control.setAttribute("aria-label", labelOf(at));
      remover.setAttribute("aria-label", `Remove ${labelOf(at).toLowerCase()}`);
    }
    fill(
      list,
      entries.map(({ control, remover, remark }) => h("li", control, remover, remark.element)),
    );
  }

  function add() {
    entries.push(entry(""));
    draw();
    entries.at(-1).control.focus();
  }

  function show(given = [], sent = given) {
    first ??= given;
    if (!typed && given.length > 0 && given.length !== entries.filter(({ place }) => place !== null).length) {
      entries = given.map(entry);
      draw();
    }
    for (const [at, { control, place }] of entries.entries()) if (place !== null) replaceValue(control, sent[at] ?? "");
  }

  function mark(faults, remarks = []) {
    for (const [at, { control, place, remark }] of entries.entries()) {
      const moved = !isNew && place !== null && control.value !== (first[place] ?? "");
      const fault = faults.find(({ row }) => (row ?? 0) === at);
      control.classList.toggle("moved", moved);
      remark.say(fault, moved ? `was ${first[place] ?? "blank"}` : remarks[at]);
    }
  }

  const adder = button("+", add, "small", { "aria-label": `Add ${one.toLowerCase()}` });
  if (example) entries = [entry("")];
  draw();
  return {
    element: h("fieldset.rows", h("legend", label), adder, list, hint && h("small", hint)),
    change: () => (typed && (!isNew || values().some(Boolean)) ? values() : undefined),
    untouched: () => entries.map(({ place }) => place),
    show,
    mark,
    place: (row) => ({ label: labelOf(row ?? 0), control: entries[row ?? 0]?.control ?? adder }),
  };
}

// Labelled controls, and the dialogs that hold them.

import { button, fill, h } from "./dom.js";

let labelled = 0;

export function field(label, control, hint) {
  control.id ||= `field-${++labelled}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    ".field",
    h("label", { htmlFor: control.id }, label),
    control,
    hint && h("small", { id: `${control.id}-hint` }, hint),
  );
}

export const text = (name, more) => h("input", { name, autocomplete: "off", spellcheck: false, ...more });
export const number = (name, more) => h("input", { name, type: "number", ...more });
export const check = (name, label, more) =>
  h("label.check", h("input", { name, type: "checkbox", ...more }), h("span", label));
export const row = (...fields) => h(".fields", fields);

/** Each choice is a value, or a value and its label. */
export const options = (choices) =>
  choices.map((choice) => (Array.isArray(choice) ? new Option(choice[1], choice[0]) : new Option(choice)));

export const select = (name, choices, more) => h("select", { name, ...more }, options(choices));

/** A form's filled-in values, by name. */
export function valuesOf(form) {
  const given = [...new FormData(form)].map(([name, value]) => [name, value.trim?.() ?? value]);
  return Object.fromEntries(given.filter(([, value]) => value !== ""));
}

/** Run `work`, and put the words of any refusal in `place`. */
export async function reporting(place, work) {
  place.textContent = "";
  try {
    return await work();
  } catch (error) {
    place.textContent = error.message;
  }
}

export const problemPlace = () => h("p.problem", { role: "alert" });

/**
 * Open a dialog. `submit` gets the form's values; the dialog closes when it is done, unless it returns "stay".
 * If it throws, the dialog says why and keeps what was typed.
 * @param {{title: string, body: any, action?: string, submit?: (values: any) => any, size?: string, aside?: any}} parts
 */
export function dialog({ title, body, action, submit, size = "", aside }) {
  const problem = problemPlace();
  const go = action && h("button.primary", action);
  const form = h(
    "form",
    { onsubmit },
    h("header", h("h2", title)),
    h(".dialog-body", body),
    h(
      "footer",
      problem,
      aside,
      button(action ? "Cancel" : "Close", () => box.close()),
      go,
    ),
  );
  const box = h(`dialog.${size}`, { "aria-label": title, onclose: () => box.remove() }, form);

  async function onsubmit(event) {
    event.preventDefault();
    if (!go || go.disabled) return;
    go.disabled = true;
    await reporting(problem, async () => (await submit?.(valuesOf(form))) === "stay" || box.close());
    go.disabled = false;
  }

  document.body.append(box);
  box.showModal();
  return Object.assign(box, { form, go, attempt: (work) => reporting(problem, work) });
}

/** Buttons that each show one pane. `panes` maps a label to its content. */
export function tabs(panes, first, changed) {
  const strip = h(".tabs");
  const pane = h(".pane");
  function open(chosen) {
    const tab = (label) =>
      button(label, () => (open(label), changed?.(label)), "", { "aria-pressed": label === chosen });
    fill(strip, Object.keys(panes).map(tab));
    fill(pane, panes[chosen]);
  }
  open(first);
  return [strip, pane];
}

/** Labels and their text, as in a stat block. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.map(([label, value]) => [h("dt", label), h("dd", value)]),
  );

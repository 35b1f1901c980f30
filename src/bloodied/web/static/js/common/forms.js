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
  const given = [...new FormData(form)].map(([name, value]) => [
    name,
    typeof value === "string" ? value.trim() : value,
  ]);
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

function unfold(control) {
  for (let around = control.closest("details"); around; around = around.parentElement.closest("details")) {
    around.open = true;
  }
}

/** Go to a control, even one in a folded section. */
export function reveal(control) {
  unfold(control);
  control.focus();
  control.scrollIntoView({ block: "center" });
}

// A browser can't point at a wrong figure that is folded away, and would say nothing.
addEventListener("invalid", (event) => unfold(event.target), { capture: true });

const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

/** A function that puts the focus back where it is now: on that control, on its redrawn self, or on a neighbour. */
function focusKeeper() {
  const opener = document.activeElement;
  const around = [];
  for (let parent = opener?.parentElement; parent; parent = parent.parentElement) around.push(parent);
  return () => {
    const holder = document.activeElement;
    if (opener === document.body || (holder !== document.body && holder?.checkVisibility())) return;
    const usable = around
      .flatMap((parent) => [...parent.querySelectorAll("button, input, select")])
      .filter((control) => !control.disabled && control.checkVisibility());
    (usable.find((control) => nameOf(control) === nameOf(opener)) ?? usable[0])?.focus({ preventScroll: true });
  };
}

/**
 * Open a dialog. `submit` gets the form's values; the dialog closes when it is done, unless it returns "stay".
 * If it throws, the dialog says why and keeps what was typed.
 * @param {{ title: string, body: any, action?: string, submit?: (values: any) => any, size?: string, aside?: any }} parts
 */
export function dialog({ title, body, action, submit, size = "", aside }) {
  const problem = problemPlace();
  const go = action ? h("button.primary", action) : undefined;
  const form = h(
    "form",
    { onsubmit, oninput: () => fill(problem) },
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
  const box = h("dialog", { className: size.replaceAll(".", " "), "aria-label": title, onclose }, form);
  const returnFocus = focusKeeper();
  let busy = false;

  function onclose() {
    box.remove();
    returnFocus();
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (!go || !submit || busy) return;
    // A disabled button would lose the focus.
    busy = true;
    go.setAttribute("aria-disabled", "true");
    await reporting(problem, async () => (await submit(valuesOf(form))) === "stay" || box.close());
    busy = false;
    go.removeAttribute("aria-disabled");
  }

  document.body.append(box);
  box.showModal();
  return Object.assign(box, { form, go, attempt: (work) => reporting(problem, work) });
}

/** Buttons that each show one pane. `panes` maps a key to its content, and `labels` a key to its button's words. */
export function tabs(panes, first, changed, labels = {}) {
  const strip = h(".tabs");
  const pane = h(".pane");
  function open(key) {
    show(key);
    changed?.(key);
  }
  function show(chosen) {
    const tab = (key) => button(labels[key] ?? key, () => open(key), "", { "aria-pressed": key === chosen });
    fill(strip, Object.keys(panes).map(tab));
    fill(pane, panes[chosen]);
  }
  show(first);
  return Object.assign([strip, pane], { open });
}

/** Labels and their text, as in a stat block. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.map(([label, value]) => [h("dt", label), h("dd", value)]),
  );

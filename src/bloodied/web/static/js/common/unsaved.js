// A half-filled form is dropped by its Cancel button, and never by a stray key.

import { fill } from "./dom.js";

/** @type {WeakMap<Element, () => boolean>} */
const tests = new WeakMap();
const held = new WeakSet();

const hasUnsaved = (box) => Boolean(tests.get(box)?.());

/**
 * Esc leaves this dialog open while it holds work, and the browser asks before it leaves the page.
 * Without `unsaved`, that is from when anything is typed or chosen in it.
 * @template {HTMLDialogElement} Box
 * @param {Box} box
 * @param {() => boolean} [unsaved]
 */
export function keepUnsaved(box, unsaved) {
  let touched = false;
  box.addEventListener("input", () => (touched = true));
  box.addEventListener("cancel", (event) => event.target === box && spare(box, event));
  tests.set(box, unsaved ?? (() => touched));
  return box;
}

const say = (box, words) => fill(box.querySelector("footer > .problem"), words);

function spare(box, event) {
  if (!hasUnsaved(box)) return;
  event.preventDefault();
  const action = box.querySelector("footer > .primary").textContent;
  say(box, `Press “${action}” to keep this, or “Cancel” to drop it.`);
}

const openDialogs = () => [...document.querySelectorAll("dialog")].filter(({ open }) => open);

// A browser lets a page refuse only one `cancel` in a row, so the key is caught before it becomes one.
addEventListener("keydown", (event) => event.key === "Escape" && spare(openDialogs().at(-1), event));
addEventListener("beforeunload", (event) => openDialogs().some(hasUnsaved) && event.preventDefault());

/**
 * Close the dialogs, whose subject has gone. If they hold work they stay, and can't be sent until it `isBack`.
 * @param {() => boolean} isBack
 * @param {string} why
 */
export function closeOrHold(isBack, why) {
  const boxes = openDialogs().filter((box) => !held.has(box));
  const isSending = (box) => box.querySelector("footer > [aria-disabled]");
  const spared = boxes.some((box) => hasUnsaved(box) && !isSending(box));
  function refuse(event) {
    if (isBack()) return;
    event.preventDefault();
    event.stopPropagation();
    say(event.currentTarget, why);
  }
  for (const box of boxes) {
    held.add(box);
    if (spared) box.addEventListener("submit", refuse, { capture: true });
    else box.close();
  }
}

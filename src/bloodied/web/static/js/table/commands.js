// Sending lines of the table language, and asking in place for the rolls that they need.

import { post } from "../common/api.js";
import { button, byId, fill, h } from "../common/dom.js";
import { problemPlace, reporting, text } from "../common/forms.js";
import { accept, seen } from "./screen.js";

const asksForDice = byId("ask-dice");
asksForDice.checked = localStorage.getItem("ask-dice") !== "no";
asksForDice.onchange = () => localStorage.setItem("ask-dice", asksForDice.checked ? "yes" : "no");

let queue = Promise.resolve();
let focusBeforeRoll;

/** Change the campaign. Writes wait their turn, so that each one names the position that the last one left. */
export function write(path, body) {
  const sent = queue.then(async () => {
    const request = { ...seen(), ...body };
    const answer = await post(path, request);
    if (answer.screen) accept(answer.screen);
    return { ...answer, request };
  });
  queue = sent.catch(() => {});
  return sent;
}

/** Carry out a line, or throw its refusal. */
export const run = (line) => send({ line, ask: asksForDice.checked, answers: [] });

/** The same for a button, which has nowhere of its own to show a refusal. */
export const press = (line) => run(line).catch(complain);

async function send(body) {
  const { roll, entry, request } = await write("run", body);
  if (roll) return askFor(roll, request);
  dismiss();
  if (!entry.number && entry.reasons.length) showAnswer(entry);
}

function notice(kind, ...content) {
  const close = button("✕", dismiss, "bare.close", { "aria-label": "Dismiss" });
  fill(byId("notice"), h(`.notice.${kind}`, content, kind !== "roll" && close));
}

export function dismiss() {
  const wasAsking = byId("notice").querySelector(".roll");
  fill(byId("notice"));
  // Not back to a button, where one Enter too many would press it again.
  if (wasAsking && focusBeforeRoll.matches("input")) focusBeforeRoll.focus();
}

export const complain = (error) => notice("refused", h("p", { role: "alert" }, error.message));

function showAnswer({ reasons }) {
  notice(
    "answer",
    h(
      "ul",
      reasons.map(({ who, text }) => h("li", who && h("b", `${who}: `), text)),
    ),
  );
}

function askFor({ who, purpose, dice, low, high, so_far }, request) {
  const problem = problemPlace();
  const result = text("result", { id: "roll", inputMode: "numeric", placeholder: `${low}–${high}` });
  const form = h("form", { onsubmit: (event) => (event.preventDefault(), answer(true)) });

  async function answer(keepAsking) {
    if (result.readOnly) return;
    result.readOnly = true;
    await reporting(problem, () => {
      const typed = result.value.trim();
      if (!/^\d{0,9}$/.test(typed)) throw new Error(`Type the dice's total, from ${low} to ${high}, with no modifier.`);
      return send({ ...request, ask: keepAsking, answers: [...request.answers, typed ? Number(typed) : null] });
    });
    result.readOnly = false;
    result.select();
  }

  result.onkeydown = (event) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (event.key.toLowerCase() !== "r" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    answer(false);
  };
  fill(
    form,
    h("label", { htmlFor: "roll" }, h("b", who), ` rolls ${purpose}: `, h("b", dice)),
    result,
    h("button.primary", "Use it, or roll", h("kbd", { "aria-hidden": true }, "↵")),
    button(["Roll the rest", h("kbd", { "aria-hidden": true }, "R")], () => answer(false)),
    button("Cancel", dismiss, "bare"),
  );
  if (!request.answers.length) focusBeforeRoll = document.activeElement;
  notice(
    "roll",
    so_far.length > 0 &&
      h(
        "ul.quiet",
        so_far.slice(-4).map((line) => h("li", line)),
      ),
    form,
    problem,
  );
  result.focus();
  // A dialog that sent the line has yet to close, and hands the focus back as it does.
  document.querySelector("dialog[open]")?.addEventListener("close", () => result.focus());
}

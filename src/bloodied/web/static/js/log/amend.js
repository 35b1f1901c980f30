// Correcting an old entry: what will differ is shown first, and then it is done with the same dice.

import { post } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { dialog, field, text } from "../common/forms.js";
import { keepUnsaved } from "../common/unsaved.js";
import { asksDice, run } from "../table/commands.js";
import { told } from "../table/notice.js";
import { rollBoxes } from "../table/rolls.js";
import { seen } from "../table/screen.js";

/** @param {Api.EntryJson} entry */
function differences({ reasons, results }) {
  return [
    h("h3", "What will differ"),
    h("ul.differences", told(results)),
    reasons.length > 0 && h("details", { open: true }, h("summary", "The working"), h("ul.quiet", told(reasons))),
  ];
}

export function amend(number, line) {
  const replacement = text("line", { value: line, autofocus: true, className: "line", oninput: forget });
  const outcome = h(".amendment", { role: "status" });
  /** @type {{line: string, seen: number} | null} the one whose outcome is on show */
  let previewed = null;
  let edits = 0;

  function forget() {
    edits++;
    previewed = null;
    fill(outcome);
    go.hidden = false;
    go.textContent = "See what will differ";
  }

  async function preview(request, asOf) {
    const { waiting, entry } = await post("amendment", request);
    if (asOf !== edits) return;
    go.hidden = Boolean(waiting); // the dice have their own button
    if (waiting) {
      const answer = (typed, rest) =>
        preview({ ...request, answers: [...request.answers, ...typed], ask: !rest }, asOf);
      fill(outcome, rollBoxes(waiting, answer));
      return outcome.querySelector("input")?.focus();
    }
    previewed = request;
    fill(outcome, differences(entry));
    go.textContent = replacement.value.trim() ? "Replace it" : "Take it back";
    replacement.focus();
  }

  async function look() {
    forget();
    const request = { ...seen(), line: `amend ${number} ${replacement.value}`.trim(), ask: asksDice(), answers: [] };
    await preview(request, edits);
    return "stay";
  }

  /** If the table has moved on, what is on show no longer holds. */
  const submit = () => (previewed?.seen === seen().seen ? run(previewed.line, previewed) : look());

  function withoutIt() {
    replacement.value = "";
    box.attempt(look);
  }

  const body = [
    h("p", "It is now ", h("code", line)),
    field("It should have been", replacement, "Later lines are worked again, with the dice that they had"),
    h(".buttons", button("It never happened", withoutIt)),
    outcome,
  ];
  const box = dialog({ title: `Amend #${number}`, size: "wide", body, action: "See what will differ", submit });
  keepUnsaved(box, () => replacement.value !== line);
  const go = /** @type {HTMLButtonElement} */ (box.go);
}

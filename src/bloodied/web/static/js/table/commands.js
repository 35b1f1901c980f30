// Carrying out lines of the table language. One that waits for dice holds the table until it is finished or cancelled.

import { button, byId, fill, h } from "../common/dom.js";
import { complain, dismiss, notice, told } from "./notice.js";
import { giveRolls, readRoll, rollBoxes } from "./rolls.js";
import { keepingLaterPicks, readable, screen, seen, watchTable } from "./screen.js";
import { deliver, inTurn, newKey } from "./sending.js";

export { complain };

/**
 * Kept in the browser, so that it outlives a reload. `sent` is an answer to which no reply has come yet.
 * @typedef {import("./rolls.js").Asked & {key: string, sent?: import("./rolls.js").LineRequest}} Waiting
 * @type {Waiting | null}
 */
let waiting = null;
let answering = false;
/** @type {Element | null} */
let focusBefore = null;

const place = byId("question");
const asksForDice = byId("ask-dice");
const shelf = () => `waiting:${screen.campaign.id}`;

export const asksDice = () => asksForDice.checked;
export const isWaiting = () => waiting !== null;
export const inQuestion = (element) => place.contains(element);

export function focusQuestion() {
  const boxes = [...place.querySelectorAll("input")];
  (boxes.find((box) => !box.value) ?? boxes.at(-1) ?? place.querySelector("button"))?.focus();
}

export function refuseIfWaiting() {
  if (!waiting) return;
  focusQuestion();
  throw new Error(`“${readable(waiting.request.line)}” is waiting for dice. Finish it or cancel it first.`);
}

/** Change the campaign by any route, or throw the refusal. */
export const write = (path, body) =>
  inTurn(() => {
    refuseIfWaiting();
    return deliver(path, { ...seen(), ...body }, newKey());
  });

/** The same for a change that no roll depends on, such as to an encounter. A line that waits for dice carries on. */
export const writeAside = (path, body) =>
  inTurn(async () => {
    const request = { ...seen(), ...body };
    answering = true;
    try {
      const reply = await deliver(path, request, newKey());
      if (reply.entry?.number && waiting && waiting.request.seen === request.seen) {
        keep({ ...waiting, request: { ...waiting.request, seen: reply.entry.number } });
      }
      return reply;
    } finally {
      answering = false;
      if (overtaken()) ask();
    }
  });

/** Carry out a line, or throw its refusal. It returns when the line is done, or has asked for dice. */
export const run = (line, more = {}) =>
  keepingLaterPicks(() =>
    inTurn(async () => {
      if (waiting && /^\d+$/.test(line)) return answer([readRoll(waiting.roll, line)], false);
      refuseIfWaiting();
      const [request, key] = [{ ...seen(), line, ask: asksDice(), answers: [], ...more }, newKey()];
      const reply = await deliver("run", request, key);
      focusBefore = document.activeElement;
      settle(reply, { request, key, ahead: [] });
    }),
  );

/** The same for a button, which has nowhere of its own to show a refusal. */
export const press = (line) => run(line).catch(complain);

/** @param {Api.LineReply} reply */
function settle({ roll, entry }, soFar) {
  if (!screen.notices.length) dismiss();
  keep(roll ? { ...soFar, roll } : null);
  ask();
  if (entry && !entry.number && entry.reasons.length) notice("answer", h("ul", told(entry.reasons)));
}

function keep(line) {
  waiting = line;
  if (line) localStorage.setItem(shelf(), JSON.stringify(line));
  else localStorage.removeItem(shelf());
}

async function resend(sent) {
  const line = /** @type {Waiting} */ (waiting);
  answering = true;
  keep({ ...line, sent });
  try {
    return await deliver("run", sent, `${line.key}:${sent.answers.length}:${sent.answers.at(-1)}:${sent.ask}`);
  } finally {
    answering = false;
    if (waiting?.key === line.key) keep({ ...line, sent: undefined });
  }
}

async function answer(typed, rest) {
  if (!waiting) return;
  const { key } = waiting;
  try {
    const { reply, request, ahead } = await giveRolls(waiting, typed, rest, resend);
    settle(reply, { request, key, ahead });
  } catch (error) {
    if (!overtaken()) throw error;
    ask();
    complain(error);
  }
}

export function cancel() {
  if (!waiting || answering) return;
  const { line } = waiting.request;
  keep(null);
  ask();
  const again = button("Run it again", () => press(line), "small");
  notice("answer", h("p", `“${readable(line)}” was cancelled, and is not in the log. `, again));
}

/** Another tab, or the prompt, has changed the table, so the dice so far may no longer fit. */
const overtaken = () => waiting !== null && waiting.request.seen !== screen.position;

function afresh(line) {
  keep(null);
  ask();
  press(line);
}

/** Never to a button, where one Enter too many would press it again. */
function returnFocus() {
  const box = focusBefore instanceof HTMLInputElement ? focusBefore : null;
  const places = [box, byId("amount"), byId("log").parentElement];
  places.find((each) => each?.offsetParent)?.focus({ preventScroll: true });
}

function ask() {
  const hadFocus = inQuestion(document.activeElement);
  if (!waiting) {
    fill(place);
    if (hadFocus) returnFocus();
    return;
  }
  const { line } = waiting.request;
  const drop = button("Cancel", cancel, "bare");
  const changed = () => [
    h("p", "The table changed while this line waited for dice."),
    h(
      ".buttons",
      button("Run it afresh", () => afresh(line), "primary"),
      drop,
    ),
  ];
  const onAnswer = (typed, rest) => inTurn(() => answer(typed, rest));
  const content = overtaken() ? changed() : rollBoxes(waiting, onAnswer, drop);
  place.replaceChildren(h(".notice.roll", h("code", readable(line)), content));
  const typing = document.activeElement?.matches("#line:not(:placeholder-shown), #amount:not(:placeholder-shown)");
  if (!typing) focusQuestion();
  // A dialog that sent the line has yet to close, and hands the focus back as it does.
  document.querySelector("dialog[open]")?.addEventListener("close", focusQuestion);
}

function recall() {
  waiting = JSON.parse(localStorage.getItem(shelf()) ?? "null");
  ask();
}

async function finishAfterReload() {
  if (!waiting?.sent) return;
  const { sent, key, ahead } = waiting;
  settle(await resend(sent), { request: sent, key, ahead });
}

asksForDice.checked = localStorage.getItem("ask-dice") !== "no";
asksForDice.onchange = () => localStorage.setItem("ask-dice", asksForDice.checked ? "yes" : "no");
addEventListener("storage", ({ key }) => screen && key === shelf() && !answering && recall());

watchTable(({ campaign }, before) => {
  if (campaign.id !== before?.campaign.id) {
    dismiss();
    if (waiting)
      notice("answer", h("p", `“${waiting.request.line}” was still waiting for dice, and is not in the log.`));
    recall();
    inTurn(finishAfterReload).catch(complain);
  } else if (overtaken() && !answering) {
    ask();
  }
});

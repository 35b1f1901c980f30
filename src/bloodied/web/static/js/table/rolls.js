// Asking for the players' dice. A line is sent again with one more answer each time, until it has them all.

import { button, h } from "../common/dom.js";
import { problemPlace, reporting, text } from "../common/forms.js";
import { signed } from "../common/words.js";

const LINES_SO_FAR = 4;

/**
 * @typedef {{line: string, ask: boolean, answers: (number | null)[], campaign: string, seen: number}} LineRequest
 * @typedef {Api.WantedRoll & {result: number | null}} TypedRoll - null has the table roll it
 * @typedef {{request: LineRequest, roll: Api.RollQuestion, ahead: TypedRoll[]}} Asked
 *   `ahead` are dice that have been typed before the line has come to them.
 */

const sameAs = (wanted) => (roll) => ["who", "purpose", "dice"].every((key) => roll[key] === wanted[key]);

/**
 * Answer the line with these dice for as long as they last. With `rest`, whatever else it needs is rolled.
 * They are matched by name, since one player's failed save may bring other rolls before the next player's.
 * @param {Asked} asked
 * @param {TypedRoll[]} typed
 * @param {boolean} rest
 * @param {(request: LineRequest) => Promise<any>} send
 * @returns {Promise<Asked & {reply: any}>} with no `roll` once the line has all that it needs
 */
export async function giveRolls({ request, roll, ahead }, typed, rest, send) {
  const left = [...ahead, ...typed];
  let reply = { roll };
  while (reply.roll) {
    const at = left.findIndex(sameAs(reply.roll));
    if (at < 0 && !rest) break;
    const result = at < 0 ? null : left.splice(at, 1)[0].result;
    request = { ...request, answers: [...request.answers, result], ask: !rest || left.length > 0 };
    reply = await send(request);
  }
  return { request, roll: reply.roll, ahead: left, reply };
}

/** @param {Api.WantedRoll} roll */
export function readRoll(roll, typed) {
  const { who, dice, low, high } = roll;
  if (!/^\d*$/.test(typed)) throw new Error(`Type what ${who}’s dice show, from ${low} to ${high}, with no modifier.`);
  const result = typed ? Number(typed) : null;
  if (result !== null && (result < low || result > high)) {
    throw new Error(`${typed} is impossible for ${who}: ${dice} gives ${low} to ${high}.`);
  }
  return { ...roll, result };
}

/** @param {Api.WantedRoll[]} wanted */
function labelled(wanted, boxes) {
  const sum = ({ bonus, against }) =>
    [bonus !== null && signed(bonus), against && `against ${against}`].filter(Boolean).join(" ");
  const [first] = wanted;
  if (wanted.length === 1) {
    const asked = h(
      "span",
      h("b", first.who),
      ` rolls ${first.purpose}: `,
      h("b", first.dice),
      " ",
      h("small", sum(first)),
    );
    return h(".wanted", h("label", asked, boxes[0]));
  }
  const purposes = [...new Set(wanted.map(({ purpose }) => purpose))].join(", ");
  return h(
    ".wanted.several",
    h("p", `Each rolls ${purposes}: `, h("b", first.dice)),
    wanted.map((each, at) => h("label", h("span", h("b", each.who), " ", h("small", sum(each))), boxes[at])),
  );
}

/**
 * A box for each roll that is known to be wanted. Enter goes to the next, and an empty one is rolled.
 * @param {Asked} asked
 * @param {(typed: TypedRoll[], rest: boolean) => Promise<unknown>} answer
 */
export function rollBoxes({ roll, ahead }, answer, ...otherButtons) {
  const wanted = [roll, ...roll.also.filter((each) => !ahead.some(sameAs(each)))];
  const boxes = wanted.map(({ low, high }) => text("", { inputMode: "numeric", placeholder: `${low}–${high}` }));
  const problem = problemPlace();
  let sending = false;

  function read(at) {
    boxes[at].focus();
    boxes[at].select(); // so that a refusal leaves the wrong figure ready to be typed over
    return readRoll(wanted[at], boxes[at].value.trim());
  }

  async function send(rest) {
    if (sending) return;
    sending = true;
    await reporting(problem, () => answer([...wanted.keys()].map(read), rest));
    sending = false;
  }

  function onKey(event, at) {
    const key = event.ctrlKey || event.metaKey ? "" : event.key.toLowerCase();
    if (key !== "enter" && key !== "r") return;
    event.preventDefault();
    if (event.repeat) return;
    if (key === "r" || at === boxes.length - 1) return send(key === "r");
    boxes[at + 1].focus();
    boxes[at + 1].select();
  }

  for (const [at, box] of boxes.entries()) box.onkeydown = (event) => onKey(event, at);
  const hint = (key) => h("kbd", { "aria-hidden": true }, key);
  return h(
    ".rolls",
    h(
      "ul.quiet",
      roll.so_far.slice(-LINES_SO_FAR).map((line) => h("li", line)),
    ),
    labelled(wanted, boxes),
    h(
      ".buttons",
      button([boxes.length > 1 ? "Use them, or roll" : "Use it, or roll", hint("↵")], () => send(false), "primary"),
      button(["Roll the rest", hint("R")], () => send(true)),
      otherButtons,
    ),
    problem,
  );
}

// The game master's page: its heading, its keys, and the parts that make it up.

import "../fight/on-turn.js";
import "../prep/index.js";
import "./bar.js";
import "./log.js";
import { byId, ignoreDoubleClicks } from "../common/dom.js";
import { isAmount, readyAmount } from "../fight/panel.js";
import { step } from "../fight/roster.js";
import { nextTurn } from "../fight/turns.js";
import { howDeadly } from "../lab/deadly.js";
import { dismiss, press } from "./commands.js";
import { showHelp } from "./help.js";
import { screen, selectOnly, start, watchTable } from "./screen.js";
import { onButton } from "./slots.js";

const add = () => byId("add").click();
const undo = () => press("undo");

const IN_EMPTY_BAR = { ".": nextTurn, ",": undo };
const MOVES = { arrowup: () => step(-1), arrowdown: () => step(1) };
const KEYS = {
  ...IN_EMPTY_BAR,
  ...MOVES,
  n: nextTurn,
  u: undo,
  y: () => press("redo"),
  a: add,
  "?": showHelp,
  "/": () => byId("line").focus(),
};

function escape({ target }) {
  if (byId("notice").hasChildNodes()) return dismiss();
  if (target !== byId("line")) selectOnly();
  target.blur();
}

/** No amount begins with one of these keys, so they still work while the empty amount box has the focus. */
function keysAt(target) {
  if (isAmount(target)) return target.value ? {} : KEYS;
  if (target === byId("line")) return target.value ? {} : IN_EMPTY_BAR;
  return target.matches("input:not([type=checkbox]), select") ? {} : KEYS;
}

function onKey(event) {
  if (!screen || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") return escape(event);
  const [keys, key] = [keysAt(event.target), event.key.toLowerCase()];
  if (keys === KEYS && /^[\d+]$/.test(key)) return readyAmount();
  if (!keys[key]) return;
  event.preventDefault();
  if (!event.repeat || MOVES[key]) keys[key]();
}

onButton("deadly", howDeadly);
onButton("help", showHelp);
addEventListener("keydown", onKey);
ignoreDoubleClicks();

watchTable(({ campaign, rules_label, creatures, fault }, before) => {
  if (campaign.id !== before?.campaign.id) {
    // A half-filled form was meant for the campaign that has just been closed.
    for (const box of document.querySelectorAll("dialog")) box.close();
    dismiss();
  }
  document.title = `${campaign.name} · Bloodied`;
  byId("campaign-name").textContent = campaign.name;
  byId("rules-name").textContent = rules_label;
  byId("own-campaign").hidden = !campaign.sample;
  byId("welcome").hidden = creatures.length > 0;
  byId("fault").textContent = fault ?? "";
});
start();

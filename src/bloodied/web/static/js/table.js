// The game master's page: its heading, its keys, and the parts that make it up.

import "./bar.js";
import "./log.js";
import "./on-turn.js";
import { complain, dismiss, press } from "./commands.js";
import { howDeadly } from "./deadly.js";
import { byId, ignoreDoubleClicks } from "./dom.js";
import { showHelp } from "./help.js";
import { isAmount, readyAmount } from "./panel.js";
import { BESTIARY, BY_HAND, PASTE, SAMPLE } from "./picker.js";
import { step } from "./roster.js";
import { screen, selectOnly, start, watchTable } from "./screen.js";
import { addCreatures, changeRules, invitePlayers, listCampaigns, newCampaign, offerExports } from "./setup.js";
import { nextTurn } from "./turns.js";

const hasParty = () => screen.creatures.some((creature) => creature.role === "character");
const add = () => addCreatures(hasParty() ? BESTIARY : BY_HAND);
const undo = () => press("undo");

const BUTTONS = {
  add,
  campaigns: listCampaigns,
  deadly: howDeadly,
  export: offerExports,
  help: showHelp,
  invite: invitePlayers,
  rules: changeRules,
  "own-campaign": newCampaign,
  "add-by-hand": () => addCreatures(BY_HAND),
  "add-pasted": () => addCreatures(PASTE),
  "add-sample": () => addCreatures(SAMPLE),
};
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

for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = () => screen && action()?.catch(complain);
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

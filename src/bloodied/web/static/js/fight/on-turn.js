// The creature that acts: what happened as its turn began, what it can do, and what the table must settle for it.

import { get } from "../common/api.js";
import { button, byId, h, newestOnly, sync } from "../common/dom.js";
import { capital, plural } from "../common/words.js";
import { watchLog } from "../log/log.js";
import { press } from "../table/commands.js";
import { quote } from "../table/lines.js";
import { told } from "../table/notice.js";
import { screen, watch, watchTable } from "../table/screen.js";
import { aim, lowerAim, takeAim } from "./aim.js";
import { showBlock } from "./why.js";

// What a creature can do about a condition: the verb, and its button.
const REMEDIES = { prone: ["stands", "Stand up"], grappled: ["escapes", "Try to escape"] };

/** @type {Api.Choices | null} one who acts out of turn, or with no fight on */
let standIn = null;

const fetchStandIn = newestOnly(
  async (id) => (id ? get(`creatures/${id}/choices`).catch(() => null) : null),
  (choices) => {
    standIn = choices;
    draw();
  },
);

/** Show this creature's buttons until the turn moves on. With none, go back to whoever's turn it is. */
export function actWith(creature) {
  lowerAim();
  fetchStandIn(creature?.id);
}

const note = (words) => [" ", h("small", `· ${words}`)];

/** @param {import("./aim.js").Aim} picked */
function choice(picked, label, more = {}) {
  const onclick = () => (aim?.words === picked.words ? lowerAim() : takeAim(picked));
  return button(label, onclick, "choice", { "data-words": picked.words, ...more });
}

/**
 * @param {Api.ScreenCreature} user
 * @param {Api.AbilityChoice} ability
 */
function abilityButton(user, { name, words, targets, ready, recharge, uses_left, uses_max }) {
  const limits = [uses_max && `${uses_left}/${uses_max}`, recharge && `ready in ${plural(recharge, "round")}`];
  const label = [name, limits.filter(Boolean).map(note)];
  const picked = { user, name: capital(name), words: quote(name), targets };
  return choice(picked, label, { title: words, disabled: !ready, className: "choice ability" });
}

/** @param {{user: Api.ScreenCreature, choices: Api.Choices, away: boolean}} shown */
function card({ user, choices, away }) {
  const attack = (name, words, label, full = false) => choice({ user, name, words, full, targets: "attack" }, label);
  const remedies = Object.entries(REMEDIES).filter(([condition]) => user.conditions.includes(condition));
  return h(
    "div",
    h(
      "header",
      h("h2", user.name),
      away && button(screen.turn ? `Back to ${screen.turn}` : "Close", () => actWith(null), "bare.small"),
      button("Stat block", () => showBlock(user), "bare.small"),
    ),
    choices.reminders.length > 0 && h("p.reminders", h("b", "Not applied: "), choices.reminders.join("; ")),
    h(
      ".buttons",
      { hidden: user.out },
      remedies.map(([, [verb, label]]) => button(label, () => press(`${user.word} ${verb}`), "choice.strong")),
      choices.full_attacks.map(({ word, names, swings }) =>
        attack("Full attack", `${word} full`, [`Full attack: ${names.join(", ")}`, note(`${swings} swings`)], true),
      ),
      choices.attacks.map(({ name, word, words, ranged, repeats }) =>
        attack(capital(name), word, [words, ranged && note("ranged"), repeats && note("one swing")]),
      ),
      choices.abilities.map((ability) => abilityButton(user, ability)),
    ),
    choices.passive.length > 0 && h("p.passive", h("b", "With its hits: "), choices.passive.join("; ")),
  );
}

function draw() {
  const choices = standIn ?? screen.actor;
  const user = screen.creatures.find(({ id }) => id === choices?.id);
  byId("on-turn").hidden = !user;
  sync(byId("choices"), user && choices ? [{ user, choices, away: standIn !== null }] : [], card);
  for (const each of byId("choices").querySelectorAll("[data-words]")) {
    each.setAttribute("aria-pressed", String(each.getAttribute("data-words") === aim?.words));
  }
  const ability = choices?.abilities.find(({ name }) => quote(name) === aim?.words);
  byId("aimed").textContent = ability?.words ?? "";
}

watch(draw);
watchTable(({ turn, campaign }, before) => {
  if (turn !== before?.turn || campaign.id !== before?.campaign.id) {
    standIn = null;
    draw();
  }
  fetchStandIn(standIn?.id);
});

// An entry that moves the turn has a result that is about nobody. A fight's first has only initiative to tell.
watchLog((inForce) => {
  const began = screen.turn ? inForce.findLast((entry) => entry.results.some(({ who }) => !who)) : null;
  const news = began && began.action !== "StartFight" ? began.reasons : [];
  sync(byId("news"), news, (reason) => told([reason])[0]);
});

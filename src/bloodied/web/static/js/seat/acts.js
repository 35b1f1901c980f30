// What a player's character can do, as buttons.

import { button, h } from "../common/dom.js";
import { capital, ordinal, plural } from "../common/words.js";
import * as deeds from "./deeds.js";
import { named } from "./sending.js";

const MOST_PIPS = 6;

function section(title, kind, ...buttons) {
  const list = h(`.${kind}`, buttons);
  return list.hasChildNodes() && h("section", title && h("h2.eyebrow", title), list);
}

/** @param {Api.Weapon} weapon */
function figures({ name, words }) {
  const [, bonuses, damage] = words.slice(words.indexOf(name) + name.length).match(/^([^(]*)\(?(.*?)\)?$/) ?? [];
  return [bonuses.trim().replaceAll("-", "−"), damage];
}

function row(label, under, aside, onclick, more = {}) {
  const words = h("span", h("b", label), under && h("small", under));
  return button([words, aside], onclick, "deed", { "aria-label": label, ...more });
}

/**
 * A full attack with one weapon has its button beside that weapon.
 * @param {deeds.Player} player
 */
function attacks(player) {
  const { attacks: weapons, full_attacks } = player.sheet.choices;
  function fully({ word, names, swings }) {
    const all = weapons.filter((each) => (names.length > 1 ? names.includes(each.name) : each.word === word));
    const note = `${swings} swings: ${all.map((each) => each.words).join(", ")}`;
    return () => deeds.attack(player, "Full attack", note, word, true);
  }
  const mixed = full_attacks
    .filter(({ names }) => names.length > 1)
    .map((full) => row("Full attack", full.names.join(", "), h("em", `${full.swings} swings`), fully(full)));
  const singles = weapons.map((weapon) => {
    const twin = weapon.ranged && weapons.some((each) => each.name === weapon.name && !each.ranged);
    const [[bonuses, damage], title] = [figures(weapon), capital(weapon.name) + (twin ? ", thrown" : "")];
    const start = () => deeds.attack(player, title, `One attack: ${weapon.words}`, weapon.word);
    const full = full_attacks.find(({ word, names }) => word === weapon.word && names.length === 1);
    const beside =
      full &&
      button(["Full", h("small", `×${full.swings}`)], fully(full), "full", { "aria-label": `Full attack: ${title}` });
    return h(".weapon", row(title, [h("strong", bonuses), " ", damage], null, start), beside);
  });
  return section("Attacks", "deeds", singles, mixed);
}

/** @param {Api.AbilityChoice} ability */
function usesLeft({ uses_left, uses_max, recharge, cost }) {
  if (recharge) return h("em", `in ${plural(recharge, "round")}`);
  if (uses_left === null || !uses_max) return h("em", cost.match(/recharging|running|level \d/)?.[0]);
  const label = { role: "img", "aria-label": `${uses_left} of ${uses_max} left` };
  if (uses_max > MOST_PIPS) return h("strong", label, uses_left, h("small", `/${uses_max}`));
  return h("span.pips", label, "●".repeat(uses_left) + "○".repeat(Math.max(0, uses_max - uses_left)));
}

/** @param {Api.Choices} choices */
function slotsLeft({ abilities: spells }) {
  const left = [...new Map(spells.flatMap(({ slots }) => slots.map(([level, count]) => [level, count])))].sort();
  const chip = ([level, count]) => h("span.chip.tally", `${ordinal(level)} `, h("b", count));
  return left.length > 0 && h("p.slots.chips", h("small", "Slots left"), left.map(chip));
}

/** @param {deeds.Player} player */
function abilities(player) {
  const { choices, turns_undead } = player.sheet;
  const one = (ability) =>
    row(
      capital(ability.name),
      deeds.detail(ability.name, ability.words),
      usesLeft(ability),
      () => deeds.use(player, ability),
      { disabled: !ability.ready },
    );
  const turning = turns_undead && row("Turn undead", "", null, () => deeds.turnUndead(player));
  const curesFirst = [true, false].flatMap((cures) => choices.abilities.filter(({ heals }) => heals === cures));
  return section("Spells, abilities and gear", "deeds", slotsLeft(choices), turning, curesFirst.map(one));
}

/** @param {deeds.Player} player */
function stances({ sheet }) {
  const offered = sheet.choices.offers.filter(({ kind }) => kind === "stance");
  const titleOf = ({ label }) => label.replace(/ \d+$/, "");
  function one(title) {
    const numbers = offered.filter((each) => titleOf(each) === title);
    const shown = numbers.find(({ on }) => on);
    const flip = () =>
      numbers.length > 1 ? deeds.pickNumber(sheet, title, numbers) : deeds.make([named(sheet.name), numbers[0].line]);
    return button(shown?.label ?? title, flip, "", { "aria-pressed": !!shown, title: (shown ?? numbers[0]).words });
  }
  return section("Stances", "toggles", [...new Set(offered.map(titleOf))].map(one));
}

/** @param {deeds.Player} player */
function positions({ sheet }) {
  function one([name, on]) {
    const flip = () => deeds.make([named(sheet.name), on ? "not" : "is", name]);
    return button(capital(name.replaceAll("-", " ")), flip, "", { "aria-pressed": on });
  }
  return section("Position", "toggles", sheet.positions.map(one));
}

/** @param {Api.Offer} offer */
export const movesTheTurn = ({ line }) => ["ready", "delay", "go"].includes(line);

/** @param {{player: deeds.Player, fallen: string, concentrates: boolean}} shown - `fallen` is down, dead or empty */
export function actsOf({ player, fallen, concentrates }) {
  const { sheet, seat } = player;
  const plight = fallen === "dead" ? "is dead." : "can’t act. Any roll that falls due will come up here.";
  const own = (label, verb, kind = "") => button(label, () => deeds.make([named(sheet.name), verb]), kind);
  const others = sheet.choices.offers.filter((each) => !["stance", "item"].includes(each.kind) && !movesTheTurn(each));
  const untargeted = others.filter(({ target }) => !target);
  const remedies = untargeted
    .filter(({ kind }) => kind === "remedy")
    .map(({ label, line }) => own(label, line, "strong"));
  const marks = untargeted.filter(({ kind }) => kind !== "remedy").map(({ label, line }) => own(label, line));
  const manoeuvres = others
    .filter(({ target }) => target)
    .map((offer) => button(offer.label, () => deeds.manoeuvre(player, offer)));
  const aids = Object.entries(seat.aids).map(([verb, label]) =>
    verb === "wind" ? own(label, verb) : button(`${label}…`, () => deeds.aid(label, verb)),
  );
  const main = [attacks(player), abilities(player)];
  return h(
    "div",
    !!fallen && h("p.callout", `${sheet.name} ${plight}`),
    section("", "toggles", remedies),
    section(
      "",
      "thirds",
      button("Deal damage", () => deeds.dealDamage(player), "strong"),
      button("Heal", deeds.heal, "healing"),
      button("Take damage", () => deeds.takeDamage(player)),
    ),
    !fallen && [
      deeds.isCaster(sheet) ? main.reverse() : main,
      stances(player),
      section("Manoeuvres", "toggles", manoeuvres),
    ],
    !fallen && positions(player),
    section(
      "More",
      "toggles",
      !fallen && aids,
      marks,
      concentrates && own("Stop concentrating", "not concentrating"),
      button("Type a line…", () => deeds.typeLine(sheet)),
    ),
  );
}

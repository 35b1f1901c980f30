// The fight at a glance: a row for each creature, in turn order.

import { get } from "../common/api.js";
import { button, byId, h, newestOnly, sync } from "../common/dom.js";
import { poolBar } from "../common/pools.js";
import { figure, hoursWords, inTurnOrder, modifierGroups, percent, signed, spaced } from "../common/words.js";
import { press } from "../table/commands.js";
import { screen, selected, selection, selectOnly, toggle, watch, watchTable } from "../table/screen.js";
import { readyAmount } from "./blow.js";
import { moveInOrder } from "./turns.js";
import { showWhy } from "./why.js";

const list = byId("roster");
let outlooks = {};

const gravestFirst = (a, b) => Number(b.tone === "grave") - Number(a.tone === "grave");

function chips(creature, why) {
  const chip = (kind, label, title) => button(label, why, `chip.${kind}`, { title });
  return [
    modifierGroups(creature.modifiers).map(([size, names]) => chip("modifier", [h("b", signed(size)), ` ${names}`])),
    creature.chips
      .toSorted(gravestFirst)
      .map((mark) => chip(mark.tone, [mark.name, mark.left && ` ${mark.left}`], mark.why)),
    Object.entries(creature.tallies).map(([name, count]) => chip("tally", [`${spaced(name)} `, h("b", count)])),
    creature.delaying &&
      button(`delaying: end ${screen.turn}’s turn and step in`, () => press(`${creature.word} go`), "chip.plain"),
    creature.alias !== creature.name && h("span.chip.veiled", `players see “${creature.alias}”`),
    creature.hidden && button("hidden: reveal", () => press(`${creature.word} reveal`), "chip.veiled"),
  ];
}

function prospect(outlook) {
  if (!outlook || outlook.death_unaided === null) return null;
  const { death_unaided: death, hours_to_full: hours, words } = outlook;
  const recovery = hours === null ? "rest won’t mend it" : `fit in ${hoursWords(hours)}`;
  return h(
    "small.outlook",
    { title: words },
    death > 0 && [h("b", `${percent(death)} to die`), " · "],
    death < 1 && recovery,
  );
}

function bringUp(creature) {
  selectOnly(creature);
  list.querySelector(".ticked")?.scrollIntoView({ block: "nearest" });
}

function choose(creature, event) {
  if (event.shiftKey || event.ctrlKey || event.metaKey) toggle(creature);
  else bringUp(creature);
  if (!matchMedia("(pointer: coarse)").matches) readyAmount(); // a phone's keyboard would cover the buttons
}

function row({ creature, acting, ticked, outlook }) {
  const { name, initiative, pools } = creature;
  const why = () => showWhy(creature);
  const pool = ([key, each]) =>
    button(poolBar(each, key === creature.reserve), why, "bare", {
      "aria-label": `${name}: ${each.label} ${figure(each.now)}/${each.max}. Why?`,
    });
  const states = [acting && "acting", ticked && "ticked", creature.dead && "dead"];
  return h(
    `li.creature.${creature.side}.${states.filter(Boolean).join(".")}`,
    {
      "aria-label": name,
      "aria-current": acting,
      onclick: (event) => event.target.closest("button, label") || choose(creature, event),
    },
    h(
      "label.tick",
      h("input", {
        type: "checkbox",
        checked: ticked,
        "aria-label": `Select ${name}`,
        onchange: () => toggle(creature),
      }),
    ),
    initiative === null
      ? h("span.initiative")
      : button(figure(initiative), () => moveInOrder(creature), "bare.initiative", {
          "aria-label": `${name}: initiative ${initiative}. Change`,
        }),
    h(
      ".who",
      button(name, (event) => choose(creature, event), "bare.name", { title: name }),
      !creature.dead && prospect(outlook),
    ),
    h(".pools", Object.entries(pools).map(pool)),
    button(
      [h("span", "AC ", h("b", creature.ac)), creature.dr > 0 && h("span", "DR ", h("b", creature.dr))],
      why,
      "bare.defence",
      {
        "aria-label": `${name}: AC ${creature.ac} DR ${creature.dr}. Why?`,
      },
    ),
    h(".chips", chips(creature, why)),
  );
}

function draw() {
  const rows = inTurnOrder(screen).map((creature) => ({
    creature,
    acting: creature.name === screen.turn,
    waitsFor: creature.delaying && screen.turn,
    ticked: selection.has(creature.id),
    outlook: !creature.fit && outlooks[creature.id]?.name === creature.name && outlooks[creature.id],
  }));
  list.style.setProperty(
    "--pools",
    String(Math.max(1, ...screen.creatures.map((each) => Object.keys(each.pools).length))),
  );
  list.classList.toggle("fighting", screen.round !== null);
  sync(list, rows, row);
}

const fetchOutlooks = newestOnly(
  () => get("outlooks").catch(() => ({})),
  (found) => {
    outlooks = found;
    draw();
  },
);

/** Select the creature above or below the one that is selected. */
export function step(by) {
  const everyone = inTurnOrder(screen);
  const at = everyone.findIndex(({ id }) => id === selected().at(-1)?.id);
  if (!everyone.length) return;
  bringUp(everyone.at(at < 0 ? Math.min(0, by) : (at + by) % everyone.length));
  readyAmount();
}

watch(draw);
watchTable(({ turn }, before) => {
  fetchOutlooks();
  if (turn !== before?.turn) list.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
});

// The fight at a glance: a row for each creature, in turn order.

import { get } from "../common/api.js";
import { button, byId, h, newestOnly, sync } from "../common/dom.js";
import { poolBar } from "../common/pools.js";
import { figure, hoursWords, inTurnOrder, percent, signed, tallyWords } from "../common/words.js";
import { moveInOrder } from "../dialogs/initiative.js";
import { press } from "../table/commands.js";
import { isSpent, screen, selected, selection, selectOnly, toggle, watch, watchTable } from "../table/screen.js";
import { aim, readyForTargets, readyUnlessTouched } from "./aim.js";
import { actWith } from "./on-turn.js";
import { showCondition, showWhy } from "./why.js";

const TONES = ["grave", "hindered", "helped", "plain"];
// The counters that a press uses, in place of explaining
const USES = {
  legendary_actions: ["Take one", (creature) => actWith(creature)],
  legendary_resistance: ["Use one on the save that it has just failed", ({ word }) => press(`${word} resists`)],
};
const list = byId("roster");
/** @type {Record<number, Api.Prospect>} */
let prospects = {};

/** @param {Api.ScreenCreature} creature */
function chips(creature, turn) {
  const why = () => showWhy(creature);
  const bypassed = creature.reductions.filter((each) => !/\/[-–—]$/.test(each)); // DR/– has a place beside AC
  const condition = (chip) =>
    button(
      [chip.name, chip.left && [" ", h("b", chip.left)]],
      () => showCondition(creature, chip),
      `chip.${chip.tone}`,
      {
        title: chip.does || chip.why,
      },
    );
  return [
    creature.changes.map(({ by, to }) => button([h("b", signed(by)), ` ${to}`], why, "chip.modifier")),
    creature.chips.toSorted((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone)).map(condition),
    Object.entries(creature.tallies).map(([name, count]) => {
      const [title, use] = USES[name] ?? [];
      const onclick = use ? () => use(creature) : why;
      return button([`${tallyWords(name)} `, h("b", count)], onclick, "chip.tally", { title });
    }),
    !creature.dead && bypassed.map((each) => button(["DR ", h("b", each)], why, "chip.tally")),
    creature.throes.map((name) => button(`${name}: play it`, () => actWith(creature), "chip.hindered")),
    creature.splitting && button("Add its other half", () => press(`${creature.word} splits`), "chip.hindered"),
    creature.conditions.includes("readied") &&
      button("take the readied action", () => press(`${creature.word} go`), "chip.plain"),
    turn && button(`delaying: end ${turn}’s turn and step in`, () => press(`${creature.word} go`), "chip.plain"),
    creature.alias !== creature.name && h("span.chip.veiled", `players see “${creature.alias}”`),
    creature.hidden && button("hidden: reveal", () => press(`${creature.word} reveal`), "chip.veiled"),
  ];
}

/** @param {Api.OutlookJson} outlook */
function recovery({ hours_range: [soonest, latest], hours_followed }) {
  if (hours_followed !== null && latest === null) return "too long to foresee";
  if (soonest === null) return "rest won’t mend it";
  if (latest === null) return `fit in ${hoursWords(soonest)}, or never`;
  const [from, to] = [soonest, latest].map(hoursWords);
  return from === to ? `fit in ${from}` : `fit in ${from} to ${to}`;
}

/** @param {Api.Prospect} prospect */
function outlookLine({ outlook, words }) {
  if (!outlook) return null;
  const { death_unaided: death, exact, hours_followed } = outlook;
  const rough = death < 0.01 ? "under 1%" : death > 0.99 ? "over 99%" : `about ${Math.round(100 * death)}%`;
  const chance = exact ? percent(death) : hours_followed === null ? rough : `${Math.floor(100 * death)}% or more`;
  const line = death > 0 ? [h("b", `${chance} to die`), exact && " unaided"] : recovery(outlook);
  return h(exact ? "small.outlook" : "small.outlook.sampled", { title: words }, line, !exact && " (sampled)");
}

function bringUp(creature) {
  selectOnly(creature);
  list.querySelector(".ticked")?.scrollIntoView({ block: "nearest" });
}

function choose(creature, event) {
  if (event.shiftKey || event.ctrlKey || event.metaKey || aim?.targets === "many") toggle(creature);
  else bringUp(creature);
  readyUnlessTouched();
}

/** @param {Api.ScreenCreature} creature */
function defence(creature) {
  const { name, ac, ac_words, dr, defences } = creature;
  const tone = defences.melee < ac ? "worse" : defences.melee > ac ? "better" : "";
  const figures = [h("span", "AC ", h(`b.${tone}`, ac_words)), dr > 0 && h("span", "DR ", h("b", dr))];
  return button(figures, () => showWhy(creature), "bare.defence", {
    "aria-label": `${name}: AC ${ac_words} DR ${dr}. Why?`,
    title: creature.defence_words,
  });
}

/** @param {{creature: Api.ScreenCreature, acting: boolean, picked: boolean, ticked: boolean, prospect?: Api.Prospect, turn: unknown, fixed: boolean}} shown */
function row({ creature, acting, picked, ticked, prospect, turn, fixed }) {
  const { name, initiative, pools } = creature;
  const pool = ([key, each]) =>
    button(
      poolBar(each, key === creature.reserve),
      (event) => (aim ? choose(creature, event) : showWhy(creature)),
      "bare",
      {
        "aria-label": `${name}: ${each.label} ${figure(each.now)}/${each.max}. Why?`,
      },
    );
  const states = [acting && "acting", picked && "ticked", creature.dead && "dead"];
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
          "aria-label": `${name}: ${screen.by_ticks ? "count" : "initiative"} ${initiative}${fixed ? "" : ". Change"}`,
          disabled: fixed,
        }),
    h(
      ".who",
      button(name, (event) => choose(creature, event), "bare.name"),
      prospect && outlookLine(prospect),
    ),
    h(".pools", Object.entries(pools).map(pool)),
    defence(creature),
    h(".chips", chips(creature, turn)),
  );
}

function draw() {
  const rows = inTurnOrder(screen).map((creature) => ({
    creature,
    acting: screen.acting.includes(creature.id),
    fixed: screen.by_side,
    picked: selection.has(creature.id),
    ticked: selection.has(creature.id) && !isSpent(),
    turn: creature.delaying && screen.turn,
    prospect: creature.ailing && prospects[creature.id]?.name === creature.name ? prospects[creature.id] : undefined,
  }));
  const pools = Math.max(1, ...screen.creatures.map((each) => Object.keys(each.pools).length));
  list.style.setProperty("--pools", String(pools));
  const texts = screen.creatures.flatMap((each) =>
    Object.values(each.pools).map(({ label, now, max }) => `${label} ${now < 0 ? now : max}/${max}`),
  );
  list.style.setProperty("--letters", String(Math.max(0, ...texts.map(({ length }) => length))));
  list.style.setProperty("--armor", String(Math.max(0, ...screen.creatures.map((each) => each.ac_words.length))));
  list.classList.toggle("fighting", screen.round !== null);
  sync(list, rows, row);
}

const fetchProspects = newestOnly(
  () => {
    list.classList.add("foreseeing");
    return get("outlooks").catch(() => ({}));
  },
  (found) => {
    list.classList.remove("foreseeing");
    prospects = found;
    draw();
  },
);

/** Select the creature above or below the one that is selected. */
export function step(by) {
  const everyone = inTurnOrder(screen);
  const at = everyone.findIndex(({ id }) => id === selected().at(-1)?.id);
  if (!everyone.length) return;
  bringUp(everyone.at(at < 0 ? Math.min(0, by) : (at + by) % everyone.length));
  readyForTargets();
}

watch(draw);
watchTable(({ turn }, before) => {
  fetchProspects();
  if (turn !== before?.turn) list.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
});

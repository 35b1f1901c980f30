// The players' page.

import { button, byId, h, sync } from "./common/dom.js";
import { follow } from "./common/live.js";
import { poolBar } from "./common/pools.js";
import { capital, inTurnOrder, modifierGroups, roundWords, signed, spaced } from "./common/words.js";

let view;
let mine = localStorage.getItem("character");

function choose(name) {
  mine = mine === name ? "" : name;
  localStorage.setItem("character", mine);
  show(view);
  scrollTo(0, 0);
}

function penalty({ modifiers, status }) {
  const fallen = ["down", "dead"].includes(status) && h("p.worse", h("b", capital(status)));
  const groups = modifierGroups(modifiers).map(([size, names]) =>
    h(`p.${size < 0 ? "worse" : "better"}`, h("b", signed(size)), " ", h("span", names)),
  );
  return h(".penalty", fallen, groups, !fallen && !groups.length && h("p.none", "No penalty"));
}

function card({ creature, acting, own }) {
  const { name, pools, conditions, tallies } = creature;
  const label = { "aria-label": `Mine: ${name}`, "aria-pressed": own };
  return h(
    `article.card.${acting ? "acting" : ""}.${own ? "own" : ""}`,
    { "aria-label": name },
    h(
      "header",
      h("h3", name),
      h("span.quiet", `AC ${creature.ac}`, creature.dr > 0 && ` · DR ${creature.dr}`),
      button(own ? "✓ Mine" : "Mine", () => choose(name), "small", label),
    ),
    h(
      ".pools",
      Object.entries(pools).map(([key, pool]) => poolBar(pool, key === creature.reserve)),
    ),
    h(
      ".chips",
      penalty(creature),
      conditions.map((condition) => h("span.chip.hindered", condition)),
      Object.entries(tallies).map(([tally, count]) => h("span.chip.tally", `${spaced(tally)} ${count}`)),
    ),
  );
}

function place({ name, role, status, acting }) {
  return h(
    `li.${role}.${acting ? "acting" : ""}`,
    { "aria-current": acting },
    h("span.name", name),
    " ",
    h("span.status", { "data-status": status }, status),
  );
}

function showTurn({ round, turn, time }, everyone) {
  const standing = everyone.filter((each) => view.order.includes(each.name) && each.status !== "dead");
  const next = turn && standing[(standing.findIndex((each) => each.name === turn) + 1) % standing.length];
  const yours = Boolean(turn) && turn === mine;
  const heading = yours
    ? `Your turn, ${turn}`
    : turn
      ? `${turn}’s turn`
      : round === null
        ? "No fight is on"
        : "Fighting";
  byId("turn").classList.toggle("yours", yours);
  const lines = [
    ["p.eyebrow", round === null ? capital(time) : roundWords(round)],
    ["h1", heading],
    ["p.then", next && next.name !== turn && `Then ${next.name}`],
  ];
  sync(byId("turn"), lines, (line) => h(...line));
  document.title = `${heading} · Bloodied`;
}

function show(fresh) {
  if (mine && fresh.turn === mine && view?.turn !== mine) navigator.vibrate?.(200);
  view = fresh;
  const everyone = inTurnOrder(view);
  const party = view.creatures
    .filter((creature) => creature.role === "character")
    .map((creature) => ({ creature, acting: creature.name === view.turn, own: creature.name === mine }))
    .sort((a, b) => b.own - a.own);
  const listed = everyone.filter((each) => view.order.includes(each.name) || each.role === "monster");
  showTurn(view, everyone);
  sync(byId("party"), party, card);
  sync(
    byId("order"),
    listed.map(({ name, role, status }) => ({ name, role, status, acting: name === view.turn })),
    place,
  );
  byId("order-title").textContent = view.round === null ? "Others here" : "Turn order";
  byId("order").parentElement.hidden = !listed.length;
  byId("nobody").hidden = party.length > 0;
}

follow("players/events", show);

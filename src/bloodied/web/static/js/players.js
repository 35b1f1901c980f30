// The players' page.

import { button, byId, h, ignoreDoubleClicks, sync } from "./common/dom.js";
import { follow } from "./common/live.js";
import { poolBar } from "./common/pools.js";
import { capital, inTurnOrder, roundWords, signed, standing, tallyWords, turnWords, unbroken } from "./common/words.js";
import { askForSeat } from "./seat/knocking.js";
import { showSeat } from "./seat/seat.js";
import { startSending } from "./seat/sending.js";

/** @type {Api.PlayersView | Api.SeatedView} */
let view;

/** The names of those whose seats this browser holds. */
const held = () => ("seat" in view ? view.seat.sheets.map(({ name }) => name) : []);

/** Under side initiative a player may be done before the side is. */
const isActing = (name) =>
  view.acting.includes(name) && !("seat" in view && view.seat.sheets.some((each) => each.name === name && each.done));

/** @returns {Api.Companion[]} */
const party = () => view.creatures.filter((creature) => "key" in creature);

/** The key outlives a new name, and the name outlives a campaign's move to another file. */
function ownCharacter() {
  const playing = held().find(isActing) ?? held()[0];
  if (playing) return party().find((each) => each.name === playing);
  const [key, name] = ["character-key", "character"].map((item) => localStorage.getItem(item));
  const own = party().find((each) => each.key === key) ?? party().find((each) => each.name === name);
  if (own) remember(own);
  return own;
}

function remember({ key, name }) {
  localStorage.setItem("character-key", key);
  localStorage.setItem("character", name);
}

/** @param {Api.Companion} creature */
function choose(creature) {
  remember(ownCharacter()?.key === creature.key ? { key: "", name: "" } : creature);
  show(view);
  scrollTo(0, 0);
}

/** @param {Api.Companion} creature */
function penalty({ changes, status }) {
  const fallen = ["down", "dead"].includes(status) && h("p.worse", h("b", capital(status)));
  const groups = changes.map(({ by, to }) =>
    h(`p.${by < 0 ? "worse" : "better"}`, h("b", signed(by)), " ", h("span", to)),
  );
  const kind = groups.length > 1 ? "several" : "";
  return h(`.penalty.${kind}`, fallen, groups, !fallen && !groups.length && h("p.none", "No penalty"));
}

/** @param {{creature: Api.Companion, acting: boolean, own: boolean, seats: string[]}} shown */
function card({ creature, acting, own, seats }) {
  const { name, pools, chips, tallies } = creature;
  const edges = creature.save_edges.map(({ by, to }) => ` · a further ${signed(by)} ${to}`);
  const reductions = creature.reductions.join(", ");
  const label = { "aria-label": `Mine: ${name}`, "aria-pressed": own };
  const asking = { "aria-label": `Ask to play ${name}` };
  return h(
    `article.card.${acting ? "acting" : ""}.${own ? "own" : ""}`,
    { "aria-label": name },
    h(
      "header",
      h("h3", name),
      !seats.includes(name) && button("Ask to play", () => askForSeat(creature), "small", asking),
      !seats.length && button(own ? "✓ Mine" : "Mine", () => choose(creature), "small", label),
    ),
    h(
      ".pools",
      Object.entries(pools).map(([key, pool]) => poolBar(pool, key === creature.reserve)),
    ),
    h(
      ".chips",
      penalty(creature),
      chips.map((chip) => h(`span.chip.${chip.tone}`, chip.name, chip.left && [" ", h("b", chip.left)])),
      Object.entries(tallies).map(([tally, count]) => h("span.chip.tally", `${tallyWords(tally)} ${count}`)),
    ),
    h(
      "p.saves",
      h("span.quiet", "Saves "),
      unbroken(creature.saves_words.replace(/^Save /, "")),
      h("span.quiet", edges),
    ),
    h("p.saves", h("span.quiet", creature.defence_words, reductions && ` · DR ${reductions}`)),
  );
}

function place({ name, side, status, words, acting }) {
  return h(
    `li.${side}.${acting ? "acting" : ""}`,
    { "aria-current": acting },
    h("span.name", name),
    " ",
    h("span.status", { "data-status": status }, words),
  );
}

function heading(yours) {
  if (view.turn) return yours ? `Your turn, ${ownCharacter()?.name}` : turnWords(view);
  return view.round === null ? "No fight is on" : "Nobody is left";
}

function showTurn(yours) {
  const { round, turn, next, time } = view;
  const lines = [
    { tag: "p.eyebrow", words: round === null ? capital(time) : roundWords(round) },
    { tag: "h1", words: heading(yours) },
    { tag: "p.then", words: next && (next === turn ? `Then ${next} again` : `Then ${next}`) },
  ];
  byId("turn").classList.toggle("yours", yours);
  sync(byId("turn"), lines, ({ tag, words }) => h(tag, words));
  document.title = `${heading(yours)} · Bloodied`;
}

/** @param {typeof view} fresh */
function show(fresh) {
  view = fresh;
  const [own, seats] = [ownCharacter(), held()];
  const yours = isActing(own?.name ?? "");
  if (yours && !byId("turn").classList.contains("yours")) navigator.vibrate?.(200);
  const cards = party()
    .map((creature) => ({ creature, acting: view.acting.includes(creature.name), own: creature === own, seats }))
    .sort((a, b) => Number(b.own) - Number(a.own));
  const listed = inTurnOrder(view).filter((each) => view.order.includes(each.name) || each.side !== "party");
  showTurn(yours);
  sync(byId("party"), cards, card);
  sync(
    byId("order"),
    listed.map((each) => ({
      name: each.name,
      side: each.side,
      status: each.status,
      words: standing(each),
      acting: view.acting.includes(each.name),
    })),
    place,
  );
  byId("order-title").textContent = view.round === null ? "Others here" : "Turn order";
  byId("others").hidden = !listed.length;
  byId("nobody").hidden = cards.length > 0;
  showSeat(view);
}

ignoreDoubleClicks();
startSending(follow("players/events", show));

// The drawer that comes up under the thumb, to pick a target or type a number.

import { button, byId, fill, h, sync } from "../common/dom.js";
import { standing } from "../common/words.js";

const drawer = byId("drawer");

/** @type {((view: Api.SeatedView) => void) | null} keeps the open drawer up to date */
let refresh = null;
/** @type {Api.SeatedView} */
let view;

export function closeDrawer() {
  refresh = null;
  fill(drawer);
}

export function openDrawer(title, note, ...content) {
  refresh = null;
  const heading = h("div", h("h2", title), note && h("p.quiet", note));
  fill(drawer, h(".panel", { role: "dialog", "aria-label": title }, h("header", heading), content));
}

export const cancelButton = () => button("Cancel", closeDrawer, "back");

export function drawerFollows(fresh) {
  view = fresh;
  refresh?.(view);
}

drawer.onclick = (event) => event.target === drawer && closeDrawer();

/**
 * Chips that each add a word to the line. Those of one `group` rule each other out.
 * @param {{label: string, word: string, group?: string, on?: boolean, rare?: boolean}[]} offered
 */
export function options(offered) {
  const chips = offered.map(({ label, on, rare }, at) =>
    button(label, () => flip(at), "again", { "aria-pressed": !!on, hidden: !!rare }),
  );
  const more = offered.some(({ rare }) => rare) && button("Another kind…", showAll);
  function showAll() {
    for (const chip of chips) chip.hidden = false;
    if (more) more.remove();
  }
  const isOn = (at) => chips[at].getAttribute("aria-pressed") === "true";
  function flip(at) {
    const on = !isOn(at);
    for (const [other, { group }] of offered.entries()) {
      if (group && group === offered[at].group) chips[other].setAttribute("aria-pressed", "false");
    }
    chips[at].setAttribute("aria-pressed", String(on));
  }
  const words = () => offered.filter((_, at) => isOn(at)).map(({ word }) => word);
  return Object.assign(h(".options", { hidden: !offered.length }, chips, more), { words });
}

/** Those still on their feet first. */
function onSide({ creatures }, side) {
  const fallen = ({ status }) => Number(["down", "dead"].includes(status));
  const all = creatures.filter((each) => each.side === side && (side === "party" || each.status !== "dead"));
  return side === "party" ? all : all.sort((a, b) => fallen(a) - fallen(b));
}

function stateWords(creature) {
  if (!creature.pools || creature.status === "dead") return standing(creature);
  const pools = Object.entries(creature.pools).flatMap(([key, pool]) => (key === creature.reserve ? [] : [pool]));
  const { label, now, max } = pools.findLast((pool) => pool.now < pool.max) ?? pools[0];
  return `${label} ${now}/${max}`;
}

/**
 * Pick whom something is for. One tap does it, unless it is for `several`.
 * @param {{title: string, note?: string, side: string, either?: boolean, only?: string[], several?: boolean | "offered",
 *   go?: string, extras?: any}} how
 * @param {(names: string[]) => unknown} done
 */
export function pickTargets({ title, note, side, either, only, several, go = "Go", extras }, done) {
  let [many, shown] = [several === true, side];
  /** @type {string[]} in the order tapped */
  let picked = [];
  const list = h(".targets");
  const footer = h("footer");

  function tap(name) {
    if (!many) return done([name]);
    picked = picked.includes(name) ? picked.filter((each) => each !== name) : [...picked, name];
    draw();
  }

  function target({ name, state, status, place }) {
    const label = [h("b", name), h("small.status", { "data-status": status }, state), place > 0 && h("i", place)];
    return button(label, () => tap(name), "again", {
      "aria-label": name,
      "aria-pressed": many ? place > 0 : undefined,
    });
  }

  function change(how) {
    how();
    draw();
  }

  function draw() {
    picked = picked.filter((name) => view.creatures.some((each) => each.name === name));
    const rows = onSide(view, shown)
      .filter(({ name }) => !only || only.includes(name))
      .map((each) => ({
        name: each.name,
        status: each.status,
        state: stateWords(each),
        place: picked.indexOf(each.name) + 1,
        many,
      }));
    sync(list, rows, target);
    const other = shown === "party" ? "foes" : "party";
    fill(
      footer,
      cancelButton(),
      either && button(other === "party" ? "The party" : "Foes", () => change(() => (shown = other))),
      several === "offered" && !many && rows.length > 1 && button("Several…", () => change(() => (many = true))),
      many && button(go, () => done(picked), "primary", { disabled: !picked.length }),
    );
  }

  openDrawer(title, note, extras, list, footer);
  refresh = draw;
  draw();
}

/** A number pad of its own, since a phone's keyboard would cover what the number is for. */
export function keypad(label, done, placeholder = "0") {
  let typed = "";
  const shown = h("output", { "aria-label": "Amount" });
  const go = button(label, () => done(Number(typed)), "primary");
  function set(text) {
    typed = text.replace(/^0+/, "").slice(0, 4);
    shown.textContent = typed || placeholder;
    shown.classList.toggle("quiet", !typed);
    go.disabled = !typed;
  }
  const digit = (figure) => button(figure, () => set(typed + figure), "again");
  const rub = button("⌫", () => set(typed.slice(0, -1)), "again", { "aria-label": "Rub out" });
  set("");
  return h(".keypad", shown, [..."123456789"].map(digit), rub, digit("0"), go);
}

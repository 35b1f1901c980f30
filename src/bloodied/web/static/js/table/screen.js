// What the game master's page knows: the newest screen, and who is selected.

import { get } from "../common/api.js";
import { follow } from "../common/live.js";

export let screen;
export const language = await get("language");
export const selection = new Map(); // a creature's id, and whether it takes half

const watchers = [];
let offer;

export const watch = (watcher) => watchers.push(watcher);

/** The same, for one that doesn't care who is selected. */
export function watchTable(watcher) {
  let last;
  watch(() => {
    if (last !== screen) watcher(screen, last);
    last = screen;
  });
}

const announce = () => watchers.forEach((watcher) => watcher(screen));

function show(fresh) {
  // Ids are used again, so a selection must not outlive its creature.
  const nameOf = (view, id) => view.creatures.find((each) => each.id === id)?.name;
  for (const id of selection.keys()) {
    if (fresh.campaign.id !== screen.campaign.id || nameOf(fresh, id) !== nameOf(screen, id)) selection.delete(id);
  }
  screen = fresh;
  announce();
}

export const start = () => (offer = follow("events", show, { restsWhenHidden: true }));
export const accept = (fresh) => offer(fresh);
export const seen = () => ({ campaign: screen.campaign.id, seen: screen.position });
export const selected = () => [...selection.keys()].map((id) => screen.creatures.find((each) => each.id === id));
export const isDead = (creature) => creature.status === "dead";
export const living = () => screen.creatures.filter((creature) => !isDead(creature));
export const acting = () => screen.creatures.find((creature) => creature.name === screen.turn);

export function selectOnly(...creatures) {
  selection.clear();
  for (const creature of creatures) selection.set(creature.id, false);
  announce();
}

export function toggle(creature) {
  selection.delete(creature.id) || selection.set(creature.id, false);
  announce();
}

export function halve(creature, half) {
  selection.set(creature.id, half);
  announce();
}

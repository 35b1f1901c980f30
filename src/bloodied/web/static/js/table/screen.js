// What the game master's page knows: the newest screen, and who is selected.

import { get } from "../common/api.js";
import { follow } from "../common/live.js";

/** @type {Api.Screen & {run: string}} */
export let screen;
/** @type {Api.Language} */
export const language = await get("language");
/** @type {Map<number, boolean>} a creature's id, and whether it takes half */
export const selection = new Map();

const watchers = [];
const pickWatchers = [];
let offer;
let picks = 0;

/** @param {(screen: Api.Screen) => void} watcher */
export const watch = (watcher) => watchers.push(watcher);

/**
 * The same, for one that doesn't care who is selected.
 * @param {(screen: Api.Screen, before?: Api.Screen) => void} watcher
 */
export function watchTable(watcher) {
  let last;
  watch(() => {
    const before = last;
    last = screen;
    if (before !== screen) watcher(screen, before);
  });
}

/** For when the selection is replaced or emptied, as opposed to added to. */
export const onNewPick = (watcher) => pickWatchers.push(watcher);

export function redraw() {
  for (const watcher of watchers) watcher(screen);
}

/** @param {typeof screen} fresh */
function show(fresh) {
  // Undo frees an id for another creature, so a selection goes by the name too.
  const nameOf = (view, id) => view.creatures.find((each) => each.id === id)?.name;
  for (const id of selection.keys()) {
    if (fresh.campaign.id !== screen.campaign.id || nameOf(fresh, id) !== nameOf(screen, id)) selection.delete(id);
  }
  screen = fresh;
  redraw();
}

export const start = () => (offer = follow("events", show));
export const accept = (fresh) => offer(fresh);
export const seen = () => ({ campaign: screen.campaign.id, seen: screen.position });
export const selected = () => [...selection.keys()].flatMap((id) => screen.creatures.filter((each) => each.id === id));
export const living = () => screen.creatures.filter((creature) => !creature.dead);
export const acting = () => screen.creatures.find((creature) => creature.name === screen.turn);

/** A line with each `@3` as that creature's name. */
export const readable = (line) =>
  line.replace(/@(\d+)/g, (word, id) => screen.creatures.find((each) => each.id === Number(id))?.name ?? word);

/** The selection as a line names it. With `halves`, those who take half are marked. */
export const selectedWords = (halves = false) =>
  selected()
    .map((each) => each.word + (halves && selection.get(each.id) ? "/" : ""))
    .join(" ");

function changed(anew) {
  picks++;
  if (anew) for (const watcher of pickWatchers) watcher();
  redraw();
}

export function selectOnly(...creatures) {
  selection.clear();
  for (const creature of creatures) selection.set(creature.id, false);
  changed(true);
}

export function toggle(creature) {
  if (!selection.delete(creature.id)) selection.set(creature.id, false);
  changed(!selection.size);
}

export function halve(creature, half) {
  selection.set(creature.id, half);
  changed(false);
}

/**
 * An area's ticks and a save count for one blow, while a lone target stays for the next.
 * Returns a function that puts them back and says so, unless others have been picked since.
 */
export function spend(keepsOne = true) {
  const spent = [...selection];
  selectOnly(...(keepsOne && selection.size === 1 ? selected() : []));
  const mine = picks;
  return () => {
    if (picks !== mine) return false;
    for (const [id, half] of spent) selection.set(id, half);
    changed(false);
    return true;
  };
}

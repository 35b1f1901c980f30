// Writing lines of the table language from forms.

import { dialog } from "../common/forms.js";
import { run } from "./commands.js";
import { living, spend } from "./screen.js";

/** One word of a line, in quotation marks if it needs them. */
export const quote = (value) => (/^[\w+:-]+$/.test(value) ? String(value) : `"${String(value).replaceAll('"', "'")}"`);

/** `{dc: 15}` as `dc=15`, leaving out what is empty. */
export const keyed = (values) =>
  Object.entries(values)
    .filter(([, value]) => value)
    .map(([key, value]) => `${key}=${quote(value)}`);

/** A bare number, or bare dice, is in this unit: rounds, unless the form says otherwise. */
export const spanWords = (typed, unit = "r") =>
  typed?.replace(/^(\d+|\d*d\d+( ?[+-] ?\d+)?)$/i, (bare) => bare.replaceAll(" ", "") + unit);

/**
 * What a line calls these creatures: their side, if they are all of it.
 * @param {Api.ScreenCreature[]} creatures
 */
export function wordsFor(creatures) {
  const side = living().filter((each) => each.side === creatures[0].side);
  const whole = side.length === creatures.length && side.every(({ id }) => creatures.some((each) => each.id === id));
  return whole && side.length > 1 ? [side[0].side] : creatures.map(({ word }) => word);
}

/**
 * A dialog whose values make one line. `words` gives the line's parts, and empty ones are left out.
 * @param {{size?: string, aside?: unknown, done?: (values: any) => unknown}} more - `done` follows a line that is accepted
 */
export function lineDialog(title, action, body, words, more = {}) {
  const { done, ...looks } = more;
  async function submit(values) {
    await run(words(values).flat(Infinity).filter(Boolean).join(" "));
    await done?.(values);
  }
  return dialog({ title, action, body, submit, ...looks });
}

/** The same for a line about the selected creatures, which uses their ticks up. */
export const targetsDialog = (title, action, body, words, looks = {}) =>
  lineDialog(title, action, body, words, { ...looks, done: () => spend() });

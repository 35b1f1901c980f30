// Figures as people read them.

export const ACTIVITIES = [
  ["rest", "Rest"],
  ["light", "Light activity"],
  ["travel", "Travel"],
];

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const figure = (number) => String(number).replace("-", "−");
export const spaced = (name) => name.replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const ordinal = (number) => number + (["st", "nd", "rd"][number - 1] ?? "th"); // of a spell's level
export const roundWords = (round) => (round ? `Round ${round}` : "Surprise round");

/** A chance that isn't certain never rounds to 0% or 100%. */
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "under 0.1%";
  return chance > 0.999 && chance < 1 ? "over 99.9%" : `${(100 * chance).toFixed(1)}%`;
}

export function hoursWords(hours) {
  if (hours < 1) return `${Math.ceil(hours * 60)} min`;
  const whole = Math.ceil(hours);
  return [whole >= 24 && `${Math.floor(whole / 24)} d`, whole % 24 && `${whole % 24} h`].filter(Boolean).join(" ");
}

/** `str_damage` as "Str damage". */
export const tallyWords = (name) => spaced(name).replace(/^(str|dex|con|int|wis|cha)\b/, capital);

/** Words such as "Death 12 · Wands 13", which may break only between their parts. */
export const unbroken = (words) => words.replace(/(?<!·) /g, "\u00a0");

/** @param {{turn: string | null, by_side: boolean}} table */
export const turnWords = ({ turn, by_side }) =>
  by_side ? (turn === "party" ? "The party’s turn" : "The foes’ turn") : `${turn}’s turn`;

/**
 * Those in the fight in their order, then the rest, the party first.
 * @template {{name: string, side: string}} T
 * @param {{creatures: T[], order: string[]}} table
 */
export function inTurnOrder({ creatures, order }) {
  const places = new Map(order.map((name, at) => [name, at]));
  const place = (creature) => places.get(creature.name) ?? order.length + Number(creature.side !== "party");
  return [...creatures].sort((a, b) => place(a) - place(b));
}

/** All that players are told of how a foe is. */
export const standing = ({ status, prone = false }) => [status, prone && "prone"].filter(Boolean).join(", ");

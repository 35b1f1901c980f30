// The games, and which of them this page is in.

import { get } from "../common/api.js";

/** @type {Api.OfferedGame[]} */
export const GAMES = await get("games");

let nameNow = () => "";

/** @param {() => string} name Asked each time, since another campaign may have been opened. */
export function followGame(name) {
  nameNow = name;
}

export const gameNamed = (wanted) => /** @type {Api.OfferedGame} */ (GAMES.find(({ name }) => name === wanted));
export const theGame = () => gameNamed(nameNow());

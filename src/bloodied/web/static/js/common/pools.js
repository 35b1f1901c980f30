// A creature's pools as bars, for both the game master and the players.

import { h } from "./dom.js";
import { figure } from "./words.js";

const MOST_PIPS = 16;

export function poolBar(pool, isReserve) {
  const share = Math.max(0, pool.now) / Math.max(1, pool.max);
  const tone = isReserve ? "reserve" : share > 0.5 ? "sound" : share > 0.25 ? "low" : "spent";
  const pips = isReserve && pool.max <= MOST_PIPS;
  return h(
    `span.pool.${tone}.${pool.now <= 0 ? "empty" : ""}`,
    h("span.pool-label", pool.label),
    " ",
    h("span.pool-figures", h("b", figure(pool.now)), `/${pool.max}`),
    h(`span.bar.${pips ? "pips" : ""}`, { "--share": share, "--pips": pool.max }),
  );
}

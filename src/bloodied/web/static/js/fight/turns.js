// The round, the turn and the clock, and the controls that move them.

import { button, byId, fill, h, sync } from "../common/dom.js";
import { capital, roundWords, turnWords } from "../common/words.js";
import { startFight } from "../dialogs/initiative.js";
import { passTime } from "../dialogs/resting.js";
import { watchLog } from "../log/log.js";
import { press } from "../table/commands.js";
import { screen, watchTable } from "../table/screen.js";
import { onButton } from "../table/slots.js";

const aftermath = byId("aftermath");
let dismissed = 0; // the entry that ended the fight whose aftermath has been put away

export function nextTurn() {
  const cost = screen.by_ticks ? byId("cost").value : "";
  byId("cost").value = "";
  press(`next ${cost}`.trim());
}

const foes = () => screen.creatures.filter(({ side }) => side === "foes");
const slain = () => foes().filter(({ dead }) => dead);

byId("cost").onkeydown = (event) => {
  if (event.key === "Enter" && !event.repeat) nextTurn();
};
onButton("clear", () => press([...slain().map(({ word }) => word), "remove"].join(" ")));
onButton("next", nextTurn);
onButton("fight", startFight);
onButton("pass-time", () => passTime());
for (const command of ["delay", "end", "undo", "redo"]) onButton(command, () => press(command));

/** What the fight was worth stays on show for as long as its foes do. */
watchLog((inForce) => {
  const ending = screen.round === null ? inForce.findLast(({ action }) => action === "EndFight") : null;
  const since = inForce.filter(({ number }) => ending && number > ending.number);
  const over = since.some(({ action }) => ["ClearFoes", "Add"].includes(action));
  if (!ending || ending.number === dismissed || over || (since.length && !foes().length)) return fill(aftermath);
  function putAway() {
    dismissed = ending?.number ?? 0;
    fill(aftermath);
  }
  const summary = ending.reasons.filter(({ who }) => !who).map(({ text }) => `${capital(text)}. `);
  const standing = foes().length - slain().length;
  const label = standing ? `Clear the foes, ${standing} of them alive` : "Clear the foes";
  const isNews = !aftermath.hasChildNodes();
  fill(
    aftermath,
    h("p", summary),
    foes().length > 0 && button(label, () => press("clear"), "small"),
    button("✕", putAway, "bare.small", { "aria-label": "Dismiss the fight’s summary" }),
  );
  if (isNews) aftermath.scrollIntoView({ block: "nearest" });
});

watchTable(({ round, turn, time, by_ticks, by_side, can_undo, can_redo, creatures }) => {
  const fighting = round !== null;
  const heading = !fighting ? "No fight is on" : turn ? turnWords(screen) : "Nobody is left";
  const when = fighting ? `${roundWords(round)} · ${capital(time)}` : capital(time);
  // Only what has changed is drawn again, or a screen reader would read it all out after each hit.
  sync(byId("moment"), Object.entries({ "p.eyebrow": when, h1: heading }), (line) => h(...line));
  const offered = {
    next: fighting,
    end: fighting,
    delay: fighting && !by_ticks && !by_side,
    cost: fighting && by_ticks,
    fight: !fighting,
    clear: !fighting && slain().length > 0,
    "pass-time": !fighting,
  };
  for (const [id, shown] of Object.entries(offered)) byId(id).hidden = !shown;
  byId("undo").disabled = !can_undo;
  byId("redo").disabled = !can_redo;
  byId("fight").disabled = creatures.every(({ dead }) => dead);
});

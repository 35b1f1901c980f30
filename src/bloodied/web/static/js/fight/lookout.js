// Exploring by turns: passing one, what then comes due, and the timers that are running.

import { get } from "../common/api.js";
import { button, byId, h, sync } from "../common/dom.js";
import { field, row, text } from "../common/forms.js";
import { capital } from "../common/words.js";
import { passTime } from "../dialogs/resting.js";
import { watchLog } from "../log/log.js";
import { complain, press, run } from "../table/commands.js";
import { lineDialog, quote, spanWords } from "../table/lines.js";
import { screen, watchTable } from "../table/screen.js";

const MOVE_THE_CLOCK = ["PassTime", "Night", "StartFight", "NextTurn"];

/** If moving would undo a binding, the longer form opens instead, with its warning. */
export async function passTurn() {
  const { turn } = screen.lookout;
  if (!turn || screen.round !== null) return;
  try {
    const { light } = await get("endangered");
    await (light.length ? passTime("light") : run(`light ${turn}`));
  } catch (error) {
    complain(error);
  }
}

function setTimer(name = "", left = "") {
  const { turn, lights } = screen.lookout;
  const placeholder = lights.includes(name) ? "a fresh one" : turn || "1h";
  const lasts = text("lasts", { placeholder, required: !lights.includes(name), autofocus: Boolean(name) });
  const body = row(
    field("Name", text("name", { value: name, required: true, maxLength: 40, readOnly: Boolean(name) })),
    field("Lasts from now", lasts, `Rounds, or a time such as ${turn || "10m"}`),
  );
  const stop = () => box.attempt(() => run(`timer ${quote(name)} off`).then(() => box.close()));
  const words = (values) => ["timer", quote(values.name), spanWords(values.lasts)];
  const aside = name && h("small", button("Stop it", stop));
  const box = lineDialog(name ? `${capital(name)}: ${left} left` : "A timer", "Set it", body, words, { aside });
}

/** @param {{lookout: Api.Lookout, exploring: boolean}} shown */
function controls({ lookout: { timers, turn, lights, coming }, exploring }) {
  const unlit = lights.filter((light) => !timers.some(([name]) => name === light));
  return h(
    ".buttons",
    exploring && [
      button(["Pass a turn", h("kbd", { "aria-hidden": true }, "T")], passTurn, "small.again.strong"),
      button("Rest a turn", () => press(`rest ${turn}`), "small"),
      h("span.quiet", capital(coming.join(" · "))),
    ],
    timers.map(([name, left]) => button([`${name} `, h("b", left)], () => setTimer(name, left), "chip.helped")),
    exploring && unlit.map((light) => button(`Light a ${light}`, () => press(`timer ${light}`), "bare.small")),
    button("Timer…", () => setTimer(), "bare.small"),
  );
}

watchTable(({ lookout, round, creatures }) => {
  const exploring = Boolean(lookout.turn) && round === null && creatures.length > 0;
  sync(byId("lookout"), exploring || lookout.timers.length ? [{ lookout, exploring }] : [], controls);
});

// A caution that is about nobody is about the time, and stays until more of it passes.
watchLog((inForce) => {
  const latest = inForce.findLast(({ action }) => MOVE_THE_CLOCK.includes(action));
  const due = latest?.reasons.filter(({ who, caution }) => caution && !who) ?? [];
  sync(byId("due"), due, ({ text }) => h("li.reminders", capital(text)));
});

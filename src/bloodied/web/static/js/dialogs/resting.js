// Passing time between fights.

import { get } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { field, number, row, select } from "../common/forms.js";
import { ACTIVITIES } from "../common/words.js";
import { lineDialog } from "../table/lines.js";
import { living, screen } from "../table/screen.js";

const NIGHT = "night";
const UNITS = [
  ["r", "rounds"],
  ["m", "minutes"],
  ["t", "turns"],
  ["h", "hours"],
  ["d", "days"],
  ["w", "weeks"],
];

/** Given an activity, it opens on one turn of that. */
export async function passTime(forATurn = "") {
  /** @type {Record<string, number[]>} for each activity, those whom it would put in danger */
  const endangered = await get("endangered");
  const party = living().filter((creature) => creature.side === "party");
  const activity = select("activity", [...ACTIVITIES, [NIGHT, "Until 22:00, then sleep"]], {
    value: forATurn || "rest",
  });
  const length = number("length", { value: forATurn ? 1 : 8, min: 0, step: "any", required: true, autofocus: true });
  const unit = select(
    "unit",
    UNITS.filter(([letter]) => letter !== "t" || screen.lookout.turn),
    { value: forATurn ? "t" : "h" },
  );
  const own = new Map(party.map(({ id }) => [id, select("", [["", "As the others"], ...ACTIVITIES])]));
  const warning = h("p.problem", { role: "alert" });

  function review() {
    length.disabled = unit.disabled = activity.value === NIGHT;
    const names = living()
      .filter(({ id }) => endangered[own.get(id)?.value || activity.value].includes(id))
      .map(({ name }) => name);
    const danger = `This puts ${names.join(" and ")} back in danger, as moving undoes a binding. Rest until it is finished.`;
    warning.textContent = names.length ? danger : "";
  }

  const exceptions = () => party.map(({ id, word }) => own.get(id)?.value && `${word}=${own.get(id)?.value}`);
  const night = button("Sleep the night", () => {
    activity.value = NIGHT;
    review();
    if (!warning.textContent) box.form.requestSubmit();
  });
  const body = h(
    ".pane",
    { onchange: review },
    row(field("Activity", activity), field("For", length), field("Unit", unit)),
    party.length > 0 && [
      h("h3", "Each character"),
      h(".pastimes", row(party.map(({ id, name }) => field(name, own.get(id))))),
    ],
    warning,
  );
  review();
  const words = (values) => [values.activity, values.length && values.length + values.unit, exceptions()];
  const box = lineDialog("Rest or travel", "Pass the time", body, words, {
    aside: h("small", night, " Light activity until 22:00, then 8 hours’ sleep."),
  });
}

// The small forms behind the panel's buttons. `names` are the targets, as a line has them.

import { check, field, number, row, select, text } from "../common/forms.js";
import { SAVES } from "../common/words.js";
import { targetsDialog } from "../table/lines.js";

export function withAmount(title, start, label, ifLeftOut) {
  const body = field(label, text("amount", { required: !ifLeftOut }), ifLeftOut);
  targetsDialog(title, "Apply", body, ({ amount }) => [start, amount]);
}

export function save(names) {
  const body = row(
    field("Save", select("save", SAVES)),
    field("DC", number("dc", { min: 1, required: true, autofocus: true })),
  );
  targetsDialog("A saving throw", "Roll", body, ({ save, dc }) => [names, "save", save, dc]);
}

export function cure(patient, names) {
  const tiers = ["Light", "Moderate", "Serious", "Critical"].map((name, at) => [at + 1, `${name} (tier ${at + 1})`]);
  const pools = Object.entries(patient.pools).map(([name, { label }]) => [name, label]);
  const body = row(
    field("Wounds", select("tier", tiers)),
    field("Caster level", number("level", { min: 1, placeholder: "the lowest" })),
    patient.cure_picks_pool && field("Pool", select("pool", [["", "As usual"], ...pools])),
  );
  targetsDialog("Cure spell", "Cure", body, ({ tier, level, pool }) => [
    names,
    "cure",
    tier,
    pool,
    level && `level=${level}`,
  ]);
}

export function levelUp(names) {
  const dice = [["", "As its last level"], "d4", "d6", "d8", "d10", "d12"];
  const body = [field("Hit die", select("die", dice)), check("rolled", "Roll the die, instead of taking its average")];
  targetsDialog("Gain a level", "Level up", body, ({ die, rolled }) => [names, "level", die, rolled && "rolled"]);
}

// The round, the turn and the clock, and the controls that move them.

import { byId, h, sync } from "../common/dom.js";
import { check, field, number, row, select } from "../common/forms.js";
import { ACTIVITIES, capital, roundWords } from "../common/words.js";
import { press } from "../table/commands.js";
import { lineDialog } from "../table/lines.js";
import { living, screen, watchTable } from "../table/screen.js";

const UNITS = [
  ["r", "rounds"],
  ["m", "minutes"],
  ["h", "hours"],
  ["d", "days"],
  ["w", "weeks"],
];

export function nextTurn() {
  const cost = screen.by_ticks ? byId("cost").value : "";
  byId("cost").value = "";
  press(`next ${cost}`.trim());
}

function startFight() {
  const everyone = living();
  const entrant = ({ id, name }) => [
    h("b", name),
    number(`count${id}`, { placeholder: "roll", "aria-label": `${name}’s initiative` }),
    check(`surprised${id}`, "surprised", { "aria-label": `${name} is surprised` }),
  ];
  const body = [
    h("p", "Type the initiative totals that you have. The rest are rolled."),
    h(".entrants", everyone.map(entrant)),
  ];
  lineDialog("Start a fight", "Fight", body, (values) => {
    const surprised = everyone.filter(({ id }) => values[`surprised${id}`]).map(({ word }) => word);
    const counts = everyone.map(({ id, word }) => values[`count${id}`] && `${word}=${values[`count${id}`]}`);
    return ["fight", counts, surprised.length > 0 && `surprised=${surprised.join(",")}`];
  });
}

function passTime() {
  const party = living().filter((creature) => creature.role === "character");
  const own = ({ id, name }) => field(name, select(`own${id}`, [["", "As the others"], ...ACTIVITIES]));
  const body = [
    row(
      field("Activity", select("activity", ACTIVITIES)),
      field("For", number("length", { value: 8, min: 0, step: "any", required: true, autofocus: true })),
      field("Unit", select("unit", UNITS, { value: "h" })),
    ),
    party.length > 0 && [h("h3", "Each character"), h(".pastimes", row(party.map(own)))],
  ];
  lineDialog("Rest or travel", "Pass the time", body, (values) => [
    [values.activity, values.length + values.unit],
    party.map(({ id, word }) => values[`own${id}`] && `${word}=${values[`own${id}`]}`),
  ]);
}

export function moveInOrder(creature) {
  const others = living().filter((each) => each.id !== creature.id && each.initiative !== null);
  const places = ["before", "after"].flatMap((side) =>
    others.map((each) => [`${side} ${each.word}`, `${side} ${each.name}`]),
  );
  const body = row(
    field("Initiative", number("count", { value: creature.initiative, required: true })),
    field("Or go", select("place", [["", "by that number"], ...places])),
  );
  lineDialog(`${creature.name}’s place`, "Move", body, ({ count, place }) => [creature.word, place ?? `init ${count}`]);
}

const slain = () => screen.creatures.filter((creature) => creature.role === "monster" && creature.dead);

byId("clear").onclick = () =>
  press(
    `${slain()
      .map(({ word }) => word)
      .join(" ")} remove`,
  );
byId("cost").onkeydown = ({ key, repeat }) => key === "Enter" && !repeat && nextTurn();
byId("next").onclick = nextTurn;
byId("fight").onclick = startFight;
byId("pass-time").onclick = passTime;
for (const command of ["delay", "end", "undo", "redo"]) byId(command).onclick = () => press(command);

watchTable(({ round, turn, time, by_ticks, can_undo, can_redo, creatures }) => {
  const fighting = round !== null;
  const heading = !fighting ? "No fight is on" : turn ? `${turn}’s turn` : "Nobody is left";
  const when = fighting ? `${roundWords(round)} · ${capital(time)}` : capital(time);
  // Only what has changed is drawn again, or a screen reader would read it all out after each hit.
  sync(byId("moment"), Object.entries({ "p.eyebrow": when, h1: heading }), (line) => h(...line));
  const offered = {
    next: fighting,
    end: fighting,
    delay: fighting && !by_ticks,
    cost: fighting && by_ticks,
    fight: !fighting,
    clear: !fighting && slain().length > 0,
    "pass-time": !fighting,
  };
  for (const [id, shown] of Object.entries(offered)) byId(id).hidden = !shown;
  byId("undo").disabled = !can_undo;
  byId("redo").disabled = !can_redo;
  byId("fight").disabled = !creatures.length;
});

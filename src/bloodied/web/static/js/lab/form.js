// What the lab page's form holds. It outlives a visit to the table, and follows what happens there.

import { get } from "../common/api.js";
import { followGame, theGame } from "../prep/games.js";
import { OF_THE_TABLE } from "../prep/rules.js";
import { named } from "./workshop.js";

const KEPT = "lab";

/** @type {Api.LabSetup} */
export let setup = await get("lab/setup");

followGame(() => setup.base);

const asItIs = (system) => named({ system, options: {} });
const isTheTables = (rules) => rules?.choice.system === OF_THE_TABLE;
const teamOr = (side, stock) => ({ table: setup[side].length > 0, creatures: setup[side].length ? [] : [stock] });

async function firstForm() {
  const [own, base] = await Promise.all([OF_THE_TABLE, setup.base].map(asItIs));
  return {
    game: setup.base,
    tab: "compare",
    day: {
      party: teamOr("party", { from: "sample:3" }),
      fights: [teamOr("foes", { from: "ogre", count: 2 })],
      activity: "rest",
      span: "1h",
      tactics: {},
    },
    systems: own.label === base.label ? [own] : [own, base],
    review: { rules: own, against: null, lowest: 1, highest: theGame().top_level, options: true },
    rules: setup.stamps.rules, // the table's, when these systems were named
    job: "",
    asked: "", // the question that the job answers
    rested: "", // what that question took from the table
  };
}

const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
export const lab = kept?.game === setup.base ? kept : await firstForm();
export const keep = () => sessionStorage.setItem(KEPT, JSON.stringify(lab));

export function question() {
  const { rules, against, ...scope } = lab.review;
  return lab.tab === "review"
    ? { ...scope, rules: rules.choice, against: against?.choice }
    : { ...lab.day, systems: lab.systems.map((each) => each.choice) };
}

/** As much of the table as the question uses. */
export function fromTheTable() {
  const { day, review, systems } = lab;
  const { party, foes, rules } = setup.stamps;
  if (lab.tab === "review") return String([review.rules, review.against].some(isTheTables) && rules);
  const fights = day.fights.some(({ table }) => table);
  return String([day.party.table && party, fights && foes, systems.some(isTheTables) && rules]);
}

/** Why the report on show isn't the answer to the form, if it isn't. */
export function outdated() {
  if (!lab.job) return "";
  if (lab.asked !== JSON.stringify(question()))
    return "This report is for an earlier question: the form has changed since.";
  return lab.rested === fromTheTable() ? "" : "This report is out of date: the table has changed since.";
}

/** Changes made here to the table's rules stay on top of its new ones, if they still fit. */
async function rename(rules) {
  Object.assign(rules, await named(rules.choice).catch(() => asItIs(OF_THE_TABLE)));
}

let queue = Promise.resolve(false);

/** Look at the table again. It gives true if the form has anything new to show. */
export function catchUp() {
  async function look() {
    const [before, now] = [setup, await get("lab/setup")];
    if (now.base !== lab.game) {
      // Another campaign is open, and these creatures and systems aren't its game's.
      setup = now;
      Object.assign(lab, await firstForm(), { job: lab.job, asked: lab.asked });
      return true;
    }
    const newRules = lab.rules !== now.stamps.rules;
    if (newRules)
      await Promise.all([...lab.systems, lab.review.rules, lab.review.against].filter(isTheTables).map(rename));
    [setup, lab.rules] = [now, now.stamps.rules];
    return newRules || String([before.party, "", before.foes]) !== String([now.party, "", now.foes]);
  }
  queue = queue.then(look, look);
  return queue;
}

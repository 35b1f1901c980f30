// What the creature whose turn it is can do.

import { get } from "../common/api.js";
import { byId, fill, h, newestOnly } from "../common/dom.js";
import { facts } from "../common/forms.js";
import { acting, watchTable } from "../table/screen.js";

const NEEDED_ON_A_TURN = ["Melee", "Ranged", "Spells", "Special", "Heals"];
const place = byId("on-turn");

const refresh = newestOnly(
  async (creature) => creature && get(`creatures/${creature.id}/sheet`).catch(() => null),
  (sheet) => {
    const lines = sheet?.block.filter(([label]) => NEEDED_ON_A_TURN.includes(label)) ?? [];
    place.hidden = !lines.length;
    if (sheet) fill(place, h("summary", `${sheet.name}’s sheet`), facts(lines));
  },
);

watchTable(() => refresh(acting()));

// The game master's page: its heading, and the parts that make it up.

import "../fight/lookout.js";
import "../fight/on-turn.js";
import "../fight/panel.js";
import "../prep/index.js";
import "./bar.js";
import "./keys.js";
import "../log/log.js";
import { byId, h, ignoreDoubleClicks } from "../common/dom.js";
import { closeOrHold } from "../common/unsaved.js";
import { howDeadly } from "../lab/deadly.js";
import { showHelp } from "./help.js";
import { notice } from "./notice.js";
import { screen, start, watchTable } from "./screen.js";
import { invitePlayers, offerExports } from "./sharing.js";
import { onButton } from "./slots.js";

onButton("deadly", howDeadly);
onButton("invite", invitePlayers);
onButton("export", offerExports);
onButton("help", showHelp);
ignoreDoubleClicks();

watchTable(({ campaign, rules_label, creatures, fault, notices }, before) => {
  if (before && campaign.id !== before.campaign.id) {
    const { id, name } = before.campaign;
    closeOrHold(
      () => screen.campaign.id === id,
      `This is for ${name}, which another window has closed. Open it there again.`,
    );
  }
  document.title = `${campaign.name} · Bloodied`;
  byId("campaign-name").textContent = campaign.name;
  byId("rules-name").textContent = rules_label;
  byId("own-campaign").hidden = !campaign.sample;
  byId("welcome").hidden = creatures.length > 0;
  byId("fault").textContent = fault;
  const news = notices.filter((each) => !before?.notices.includes(each));
  if (news.length)
    notice(
      "answer",
      news.map((each) => h("p", { role: "alert" }, each)),
    );
});
start();

// The table's dialog for players' own devices: the network's switch, the code to join by, and who has joined.

import { h } from "./dom.js";
import { drawCode, drawJoiningHelp } from "./invitation.js";
import { post } from "./live.js";
import { action, playerColour } from "./parts.js";
import { drawRefusal } from "./stage.js";

export function openPhones(view) {
  let invitation = null;

  async function attempt(first, address) {
    try {
      await first?.();
      invitation = await post("/invite", { address });
    } catch (refusal) {
      invitation = null;
      view.refuse(refusal.message);
    }
    view.update();
  }

  const turnOn = () => attempt(() => post("/network", { on: true }));
  const turnOff = () => post("/network", { on: false }).catch((refusal) => view.refuse(refusal.message));

  function drawDevice({ player, awake, name }) {
    const remove = { "aria-label": `Remove ${name}’s device`, onclick: () => attempt(() => post("/unseat", { player })) };
    return h("li.player", { "data-key": player, "data-seat": playerColour(player) }, h("b", name), h("small", awake ? "here" : "away"), h("button.close", remove, "✕"));
  }

  function draw() {
    const { network, devices } = view.sent;
    if (!network) {
      const why = "Each player can play on a phone or tablet of their own. For that, devices on your Wi-Fi must be able to reach the box. Anybody on it can then watch the scoreboard, with the players’ names.";
      return [h("p", why), drawRefusal(view), action("Turn the network on", turnOn)];
    }
    return [
      invitation && drawCode(invitation),
      devices.length ? h("ul.players", { "aria-label": "Devices" }, devices.map(drawDevice)) : h("p.soft", "Nobody has joined yet."),
      invitation && drawJoiningHelp(view, invitation.others, (address) => attempt(null, address)),
      drawRefusal(view),
      h(".row", action("Turn the network off", turnOff, ".plain"), action("Done", view.close)),
    ];
  }

  view.open("Play on your own phones", draw, { lasts: true });
  if (view.sent.network) attempt();
}

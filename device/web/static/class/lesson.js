// Start a class match, and step in while it runs.

import { h } from "../dom.js";
import { post } from "../live.js";
import { card, dealFields, field, form, LEVELS, plain, select, submit } from "./fields.js";

function drawMatch(desk) {
  if (desk.players.length < 2) return card("A class match", h("p", "First ", h("a", { href: "#players" }, "add the players"), "."));
  const start = async (filled) => {
    if (!desk.mayLeaveGame()) return;
    await post("/class/match", { ids: filled.getAll("id").map(Number), in_pairs: filled.get("seats") === "pairs", reachable: filled.get("reachable") });
    location.href = "/#phones";
  };
  const withWhom = (partner) => partner && h("small.soft", ` with ${desk.players.find(({ id }) => id === partner).label}`);
  const ticks = desk.players.map(({ id, label, partner }) => h("label.tick", h("input", { type: "checkbox", name: "id", value: id, checked: true }), h("span", label, withWhom(partner))));
  const tickAll = (on) => () => ticks.forEach((tick) => (tick.firstChild.checked = on));
  return card(
    "A class match",
    h("p", "Tick who is here. Each plays at their own level, and picks their name on a device."),
    form(
      desk,
      start,
      h(".ticks", ticks),
      h(".row", plain("Everyone", tickAll(true)), plain("Nobody", tickAll(false))),
      field("Devices", select("seats", [["own", "One each"], ["pairs", "Two to a device"]])),
      field("Targets", select("reachable", [["off", "As they are rolled"], ...Object.entries(LEVELS).map(([level, words]) => [level, `In reach of ${words.toLowerCase()}`])])),
      submit("Start the match"),
    ),
    h("a", { href: "/scoreboard", target: "_blank" }, "Open the projector’s page"),
  );
}

function drawLatecomer(desk) {
  const seat = async (filled) => {
    await post("/class/late", { id: Number(filled.get("id")) });
    await desk.reload();
    desk.draw();
    return "Seated. They join by the code under Phones.";
  };
  const names = desk.players.filter(({ id }) => !desk.seated.includes(id)).map(({ id, label }) => [id, label]);
  return names.length > 0 && card("Seat a latecomer", form(desk, seat, field("Who", select("id", names)), submit("Seat")));
}

function drawDeal(desk) {
  const set = async (filled) => {
    await post("/class/deal", { target: Number(filled.get("target")), dice: filled.getAll("die").map(Number) });
    return "That is the next deal.";
  };
  return card("Set the next deal", form(desk, set, dealFields(), submit("Set the deal")));
}

export const drawLesson = (desk) => (desk.seated ? [drawLatecomer(desk), drawDeal(desk), drawMatch(desk)] : [drawMatch(desk), drawDeal(desk)]);

// The turn that Qwixx and Rolie Polie share: whose sheet is in front, the roll-off, passing and going on.

import { h } from "../dom.js";
import { action, buzzer, prompt, seatsOf } from "../parts.js";

export const sheetOf = (view, seat) => view.play.sheets[seat - 1];
export const mayWrite = (view, seat) => view.mine(seat) && sheetOf(view, seat).may_write && !view.board.stopped;

// One who has passed may still change their mind, but nobody waits for that.
const awaited = (view) => seatsOf(view).filter((seat) => sheetOf(view, seat).may_write && view.play.statuses[seat - 1] !== "passed");

/** Whose sheet is in front: the one that was tapped, or else the next that this page has to write on. */
export function chosen(view) {
  const { local, play } = view;
  // A sheet that was picked to write on gives way once that is done.
  if (local.looking && local.toWrite && !awaited(view).includes(local.looking)) local.looking = null;
  const next = awaited(view).find((seat) => mayWrite(view, seat) && !view.onDevice(seat));
  return local.looking ?? view.me ?? next ?? (play.statuses.indexOf("active") + 1 || view.board.seats.find((card) => card.winner)?.seat || 1);
}

export function card(view, seat) {
  const look = () => {
    Object.assign(view.local, { looking: seat, toWrite: awaited(view).includes(seat) });
    view.update();
  };
  const note = sheetOf(view, seat).may_write && "To write";
  return view.role === "scoreboard" ? { note } : { note, onclick: look, chosen: seat === chosen(view) };
}

/** `task` says what to write, and `buttons(seat)` are the ways to do it. */
export function actionControls(view, task, buttons) {
  const { play, role } = view;
  const seat = chosen(view);
  const others = awaited(view).map(view.name).join(", ");
  const close = () => view.confirm("Go on without them?", "Go on", () => view.say("ok"), `Not written yet: ${others}.`);
  const goOn = role === "table" && play.phase === "action1" && action("Everyone is done", others ? close : () => view.say("ok"), ".plain");
  if (!mayWrite(view, seat) || !(awaited(view).includes(seat) || view.local.looking === seat)) {
    const back = view.me && mayWrite(view, view.me) && action(seat === view.me ? "Write after all" : "Back to my sheet", card(view, view.me).onclick, ".plain");
    return [prompt(others ? `Waiting for ${others}.` : "Everybody has written."), h(".row", back, goOn)];
  }
  const send = () => view.move(seat, "pass");
  const pass = sheetOf(view, seat).pass_costs ? () => view.confirm("Pass, and lose 5 points?", "Pass", send) : send;
  return [
    prompt(`${view.name(seat)}, ${task}`),
    h(".row.whose", { "data-key": seat, "data-seat": view.colour(seat) }, buttons(seat)),
    h(".row", { "data-key": seat }, action(view.me ? "Pass" : `${view.name(seat)} passes`, pass, ".plain"), goOn),
  ];
}

export function whoRolls(view, dice) {
  const seat = view.play.statuses.indexOf("active") + 1;
  if (!view.board.seats[seat - 1].buzzer) return `Roll ${dice} for the box.`;
  return view.me && view.me !== seat ? `${view.name(seat)} is rolling.` : `${view.name(seat)}, roll ${dice}${view.me ? " at the table" : ""}.`;
}

export function rollOff(view) {
  if (view.me) return [prompt("Take turns to roll one die."), buzzer(view, view.me, "I rolled the first 6")];
  const one = (seat) => (view.mine(seat) ? buzzer(view, seat, view.name(seat)) : action("The box", () => view.say("ok"), ".plain"));
  return [prompt("Take turns to roll. Tap whoever gets the first 6."), h(".row.starters", seatsOf(view).map(one))];
}

// @ts-check
// The teacher's controls in a starter. The table may be on the projector, so names show only when they are asked for.

import { h } from "../dom.js";
import { action, prompt } from "../parts.js";

/** @typedef {View<Mathdice.MathDicePlay>} MathDiceView */

/** @param {MathDiceView} view */
export const drawRevealButton = (view) => [prompt("Work it out on paper or a whiteboard."), action("Reveal", () => view.say("ok"))];

/** @param {MathDiceView} view @param {Mathdice.Notes} notes */
export function drawNotes(view, { had_it, listed, needs_help }) {
  const count = () => view.open("How many had it?", drawCounts);
  const help = () => view.open("Who needs help?", drawPupils, { lasts: true });
  return h(
    ".row.notes",
    action(had_it === null ? "How many had it?" : `${had_it} had it`, count, ".plain"),
    listed.length > 0 && action(needs_help.length ? `Help noted for ${needs_help.length}` : "Who needs help?", help, ".plain"),
  );
}

/** @param {MathDiceView} view */
function drawCounts(view) {
  const { notes } = view.play;
  if (!notes) return null;
  /** @param {number} count */
  const choice = (count) => {
    const choose = () => view.ask("hands_up", { count }).then(view.close);
    return h("button.option", { "aria-pressed": count === notes.had_it, onclick: choose }, count);
  };
  const counts = Array.from({ length: notes.most + 1 }, (_, count) => count).slice(notes.on_devices);
  const among = notes.on_devices > 0 && ` Include the ${notes.on_devices} who had it on a device.`;
  return [h("p", "Count a pair as one.", among), h(".hands", counts.map(choice))];
}

/** @param {MathDiceView} view */
function drawPupils(view) {
  const { notes } = view.play;
  if (!notes) return [h("p", "The next deal has begun."), action("Done", view.close)];
  /** @param {number} seat */
  const pupil = (seat) => {
    const on = notes.needs_help.includes(seat);
    return h("button.option", { "data-key": seat, "aria-pressed": on, onclick: () => view.ask("needs_help", { seat, on: !on }) }, view.name(seat));
  };
  const byName = [...notes.listed].sort((one, other) => view.name(one).localeCompare(view.name(other)));
  return [h("p", "This goes into their progress. If this screen is on the projector, freeze that first."), h(".helped", byName.map(pupil)), action("Done", view.close)];
}

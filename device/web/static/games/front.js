// @ts-check
// Whose sheet is in front, in a game where each player has one. A move is seen to land before the view goes on.

import { h } from "../dom.js";
import { who, withNames } from "../who.js";

const LANDING_MS = 1500;
let seen = { game: "", marks: [0] };
let landing = 0;

/** @param {View} view @param {number} seat */
export const playsHere = (view, seat) => view.mine(seat) && !view.onDevice(seat);

/** @param {View} view @param {number[]} marks */
function noticeAMove(view, marks) {
  const before = seen;
  seen = { game: `${view.board.game} ${marks.length}`, marks };
  const mover = marks.findIndex((count, at) => count > before.marks[at] && playsHere(view, at + 1)) + 1;
  if (!mover || before.game !== seen.game || view.role !== "table") return;
  Object.assign(view.local, { mover, looking: null });
  clearTimeout(landing);
  landing = setTimeout(() => {
    landing = 0;
    view.update();
  }, LANDING_MS);
}

/**
 * `marks` counts what is on each sheet. `otherwise` is in front when nobody here has moved or is awaited.
 * @param {View} view @param {{marks: number[], awaited: number[], otherwise?: number}} sheets
 * @returns {{front: number, next?: number, isLanding: boolean}}
 */
export function turnOf(view, { marks, awaited, otherwise }) {
  const { local, board } = view;
  noticeAMove(view, marks);
  // A sheet that was picked to write on gives way once that is done.
  if (local.toMove && !awaited.includes(local.looking)) local.looking = null;
  const next = awaited.find((seat) => playsHere(view, seat) && !board.seats[seat - 1].away);
  const isLanding = Boolean(landing && local.mover && !local.looking && next && next !== local.mover);
  const winner = board.seats.find((card) => card.winner)?.seat;
  const front = local.looking ?? view.me ?? (isLanding ? local.mover : next) ?? local.mover ?? winner ?? otherwise ?? 1;
  return { front, next, isLanding };
}

/** For a tap on a player's card. @param {View} view @param {number} seat @param {boolean} toMove */
export const bringToFront = (view, seat, toMove) => () => {
  Object.assign(view.local, { looking: seat, toMove });
  view.update();
};

/** @param {View} view @param {number[]} seats */
export function waitingFor(view, seats) {
  if (seats.length > 2) return `Waiting for ${seats.length} players.`;
  return ["Waiting for ", seats.map((seat, at) => [at > 0 && " and ", who(view.name(seat))]), "."];
}

/** Who won and why. It stands for the last move's message too. @param {View<Box.Play & {ending: string | null}>} view */
export const drawResult = (view) => h(".result", h("h2", withNames(view, view.play.headline)), h("p.caption", withNames(view, view.play.ending ?? "")));

/** @param {View} view */
export const hidesMessage = (view) => view.board.over;

export const toCorrect = "tap “Wrong dice?”";

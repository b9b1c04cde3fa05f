// @ts-check
// Rolie Polie: the two pairs of dice, and choosing a value for a column.

import { h } from "../dom.js";
import { chips, drawEntry, group, helpOf, liveRow, row } from "../parts.js";
import { drawRefusal } from "../stage.js";
import { typeset } from "../typeset.js";
import { who } from "../who.js";
import { actionControls, actionStage, askFirst, mayWrite } from "./actions.js";
import { ADVICE_HELP, SIGNS } from "./advice.js";
import { columnTitle, drawColumns, writtenIn } from "./rolie-sheet.js";

export { card } from "./actions.js";
export { hidesMessage, toCorrect } from "./front.js";

/** @typedef {View<Rolie.RoliePlay>} Shown */

// All that two dice can make. Offering only the legal ones would do the player's sums for them.
const VALUES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 18, 20, 24, 25, 30, 36];

export const help = () =>
  helpOf(
    ["You need", "Four small dice. With a camera, use two of one colour and two of another."],
    ["The idea", "Make a number from two dice with +, −, × or ÷, and write it in a column. Long columns score the most: 1, 3, 6, 10, 15 points and so on."],
    [
      "A turn",
      "The first to roll a 6 starts. On your turn roll two dice, and then two more.",
      "Action 1: everybody may write one number made from the first two dice.",
      "Action 2: whoever rolled may write one more, from one of the first two dice and one of the others. If they write nothing in either action, they lose 5 points.",
    ],
    [
      "The columns",
      "Numbers rise in Up and fall in Down, and none comes twice. Choice rises if its first number is below 12, and falls if it is above.",
      "Every column must pass through 12. Writing it early gives up the rows above it.",
      "The last row is 36, or 0 in a falling column, and needs six filled boxes before it. It locks that column for everybody, and counts as one box more.",
    ],
    ["The end", "The game ends on a player’s fourth penalty, or when one player has locked two columns, or all three are locked. In the short game any two locks end it. The highest score wins."],
    ADVICE_HELP,
  );

/** @param {Shown} view */
export const correcting = ({ play }) => play.phase === "roll" && play.dice.length < 2 && "Roll two dice, and tap those first. Then roll the other two.";

/** @param {Shown} view */
export function stage(view) {
  if (view.play.advice) return drawRanking(view, view.play.advice);
  /** @param {number} seat */
  const columns = (seat) => drawColumns(view.play.sheets[seat - 1], mayWrite(view, seat) && ((name) => openPicker(view, seat, name)));
  return actionStage(view, [drawDeal(view), drawEntry(view)], columns);
}

/** @param {Shown} view */
function drawDeal(view) {
  const { dice, phase } = view.play;
  const pairs = [dice.slice(0, 2), dice.slice(2)].filter((pair) => pair.length);
  // In an action, a child who taps a die means to use it. Between the throws it can only be to correct it.
  const groups = pairs.map((pair, at) => group(at ? "Other two" : "First two", phase === "roll" ? liveRow(view, pair, 2 * at) : row(pair)));
  return dice.length > 0 && h(`.deal.pairs${phase === "action1" ? ".first-two" : ""}`, groups);
}

/** @param {Shown} view @param {number} seat @param {Rolie.Column["name"]} name */
function openPicker(view, seat, name) {
  /** @type {string[]} */
  const made = [];
  const column = () => view.play.sheets[seat - 1].columns.filter((each) => each.name === name)[0];
  /** @param {number} value */
  const key = (value) => {
    const send = () => view.move(seat, `${made.length ? `${made.join("")}=` : ""}${value} ${name}`);
    const write = () => askFirst(view, column().warnings.find((each) => each.value === value)?.question, `Write ${value}`, send);
    return h("button.tap.digit", { onclick: write }, value);
  };
  const draw = () => [
    h(".scene.picking", drawDeal(view), h("p.caption", "Use +, −, × or ÷.", writtenIn(column()) && ` So far: ${writtenIn(column())}`)),
    view.play.gives_operation && h("p.entry", { "data-seat": view.colour(seat) }, typeset(`${made.join("")}${made.length === 3 ? "=" : ""}`)),
    view.play.gives_operation && made.length < 3 ? sumKeys(view, made) : h(".taps.values", VALUES.map(key)),
    drawRefusal(view),
  ];
  view.open(`${view.name(seat)}, what goes in ${columnTitle({ name, direction: null })}?`, draw);
}

/** A die, a sign and a die, for players who say how their number is made. @param {Shown} view @param {string[]} made */
function sumKeys(view, made) {
  const { dice, phase } = view.play;
  const values = new Set(dice.slice(0, phase === "action1" ? 2 : 4).map((face) => String(face.value)));
  const keys = made.length === 1 ? Object.entries(SIGNS) : [...values].map((value) => [value, value]);
  return h(".row", keys.map(([text, face]) => h("button.tap.digit", { onclick: () => (made.push(text), view.update()) }, face)));
}

/** @param {Shown} view */
export const controls = (view) =>
  actionControls(view, (seat, disabled) =>
    view.play.sheets[seat - 1].columns.map((column) => {
      const attributes = { disabled: disabled || column.locked, onclick: () => openPicker(view, seat, column.name) };
      return h("button.chunky.own", attributes, columnTitle(column));
    }),
  );

/** The moves that somebody is leafing through at the box's keypad. @param {Shown} view @param {Rolie.Ranking} ranking */
function drawRanking(view, { seat, action, moves, at }) {
  const items = moves.map(({ text, operation, then, loss, played }, place) => {
    const less = Math.round(loss);
    const item = [
      place === 0 && "★ ",
      operation && [typeset(operation), " = "],
      text,
      then && `, then ${then}`,
      less > 0 && h("span.soft", `: about ${less} ${less > 1 ? "points" : "point"} less`),
      played && h("b.played", "played"),
    ];
    return (place === 0 || place === at || played) && h("li", { "aria-current": place === at ? "true" : null }, item);
  });
  return [h("h3", who(view.name(seat)), `’s moves in action ${action}`), chips("ranking", "", items.filter(Boolean))];
}

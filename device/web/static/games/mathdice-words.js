// MathDice's words for its rules on the first screen, and its help.

import { helpOf } from "../parts.js";
import { typeset } from "../typeset.js";

export const rules = {
  preset: {
    values: { booklet: "The published rules", "first steps": "Only + and −, and no clock", club: "Small targets, more time" },
  },
  mode: { first: true },
  table: { first: true, when: ({ mode, table }) => mode === "practice" || (mode === "match" && table !== "off") },
  // The first screen shows these only once they are set, as they are after a lesson.
  minutes: { first: true, when: ({ mode, minutes }) => mode === "match" && minutes !== "off" },
  starter: { first: true, when: ({ mode, starter }) => mode === "match" && starter === "on" },
};

// A target, an equation that is close and one that is perfect, with no sign that is not in play.
const EXAMPLES = { all: [28, "(5+2)*3 = 21", "5^2+3 = 28"], basic: [17, "5*2+3 = 13", "5*3+2 = 17"], add: [6, "5+2-3 = 4", "5+3-2 = 6"] };

const MODES = {
  shout: [
    "Shout",
    "Shout a number that you can make. Anybody who can get closer shouts theirs. To hurry the others, start the timer.",
    "The closest player says how. If everybody agrees, they tap their name and get a point. If nobody can do it, tap Nobody.",
    "Then you see the best answer. Throw again for the next round. The first to enough points wins.",
  ],
  race: [
    "A race",
    "Buzz, and give your number. It need not be the target itself. The others then have a little time to give a closer one, above or below, or to pass. Whoever leads must wait.",
    "A number that is taken or further off costs five seconds, and a second one puts you out of the round.",
    "The closest player then shows the equation. Right is a point. If it is wrong, the next closest gets a try, and if all fail the others may go again. The first to enough points wins.",
    "If numbers are called out, buzz and say yours. Undo takes back a buzz that was no closer. Only the last number is typed.",
  ],
  match: [
    "A match",
    "Everybody answers in secret with an equation and what it makes. You may change your answer until the round closes. The closest right answers each win a point.",
    "Players may have different signs. Each is then measured against the best that their own signs can make.",
  ],
  starter: [
    "A starter",
    "Work out each deal on paper or a whiteboard, or send your equation from your device. Nobody wins.",
    "The teacher reveals the answer, and may note how many had it. It ends with the deal during which its time runs out.",
  ],
  ten: [
    "Today’s ten",
    "Ten targets are picked for you. Make each one, with as many tries as you like. Each is worth a point, unless the last hint showed it. With no hint, you get a ★ too.",
    "When you get nearly all of them at the first try and with no hint, you move up to something new.",
  ],
  together: ["Together", "No buzzers and no clock. Find different ways to the closest numbers. Each is a point for the team. The same sum in another order is not a new way."],
  practice: ["Practice and drills", "Find the closest number, with as many tries as you like. It is worth a point, and a star if you needed no hint. A drill deals for you, so it needs no dice."],
};

function idea(level, mode, isDrill) {
  const [target, close, perfect] = EXAMPLES[level];
  const example = `For a target of ${target}, with 5, 2 and 3: `;
  if (isDrill) return ["The idea", "Use each of the three dice exactly once to make the target.", [example, typeset(perfect), "."]];
  const star = ["race", "match"].includes(mode) && " The best possible answer earns a ★.";
  return [
    "The idea",
    "The big dice make the target. Use each of the three small dice exactly once to get as close to it as you can.",
    [example, typeset(close), " is close, and ", typeset(perfect), " is perfect.", star],
  ];
}

export function help({ board, play }) {
  const chosen = (wanted) => board.lobby?.rules.find(({ name }) => name === wanted).values[0];
  const mode = board.choosing ? chosen("mode") : play.is_ten ? "ten" : play.is_starter ? "starter" : play.mode;
  const levels = board.choosing ? [chosen("operations")] : play.levels;
  const level = ["all", "basic", "add"].find((each) => levels.includes(each)) ?? "all";
  // The other ways to play are of use only while choosing one.
  const others = board.choosing ? Object.values(MODES).filter((part) => part !== MODES[mode]) : [];
  return helpOf(
    idea(level, mode, !board.choosing && Boolean(play.drill)),
    ...(MODES[mode] ? [MODES[mode]] : []),
    [
      "Equations",
      "Dice cannot be joined into 52, and an answer cannot be below 0.",
      ...(level === "all" ? [["Powers and roots use dice too: ", typeset("3 root (5+3) = 2"), "."]] : []),
      level === "add" ? "Add and subtract from left to right." : "If you leave out brackets, Dicewise tries both groupings, unless the rules say otherwise.",
    ],
    ...others,
  );
}

// MathDice's words for its rules on the first screen, and its help.

import { helpOf } from "../parts.js";
import { typeset } from "../typeset.js";

const LEVELS = { all: "+ − × ÷, powers, roots", basic: "+ − × ÷", add: "+ and −" };
const contest = ({ mode }) => mode === "race" || mode === "match" || mode === "shout";
const timed = ({ mode }) => mode === "race" || mode === "match";
const race = ({ mode }) => mode === "race";

export const rules = {
  preset: {
    values: { booklet: "The published rules", "first steps": "Only + and −, and no clock", club: "Small targets, more time" },
  },
  mode: {
    first: true,
    label: "How to play",
    values: {
      shout: ["Shout", "Call it out, and the winner taps"],
      race: ["Race", "Buzz first, get closer"],
      match: ["Match", "Everybody answers, no hurry"],
      together: ["Together", "Find the ways as a team"],
      practice: ["Practice or drill", "On your own, with hints"],
    },
  },
  table: {
    first: true,
    label: "Drill",
    when: ({ mode }) => mode === "practice",
    values: {
      off: "None: roll the dice",
      add: "Add and subtract",
      ways1: "Find every way 1",
      ways2: "Find every way 2",
      ways3: "Find every way 3",
    },
  },
  target: { label: "The target is", values: { product: "Two big dice multiplied", sum: "Two big dice added", single: "One big die" } },
  target_by: { label: "The target is worked out by", values: { box: "The box", players: "The players" } },
  reachable: { label: "Only targets that can be hit", values: { off: "No: any target", ...LEVELS } },
  operations: { label: "Signs", values: LEVELS },
  seat_operations: { label: "signs", values: LEVELS, when: ({ mode }) => mode === "match" },
  answers: { values: { whole: "Whole numbers", fractions: "Fractions too" } },
  brackets: { values: { forgiving: "May be left out", strict: "Must be right" } },
  claims: { label: "Numbers are", values: { typed: "Typed", spoken: "Called out" }, when: race },
  proof: { label: "Equations are", values: { typed: "Typed", spoken: "Said aloud" } },
  points: { label: "Points to win", when: contest },
  head_start: { label: "head start", values: { 0: "None", 1: "1 point", 2: "2 points", 3: "3 points" }, when: contest },
  deals: { label: "Deals in a game", when: (values) => !contest(values) },
  first_claim_seconds: { label: "Time to think", when: timed },
  respond_seconds: { label: "Time to get closer", when: race },
  entry_seconds: { label: "Time to type a number", when: timed },
  prove_seconds: { label: "Time to prove it", when: timed },
};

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
  together: ["Together", "No buzzers and no clock. Find different ways to the closest numbers. Each is a point for the team. The same sum in another order is not a new way."],
  practice: ["Practice and drills", "Find the closest number, with as many tries as you like. It is worth a point, and a star if you needed no hint. A drill deals for you, so it needs no dice."],
};

export function help({ board, play }) {
  const mode = board.choosing ? board.lobby?.rules.find(({ name }) => name === "mode").values[0] : play.mode;
  const others = Object.values(MODES).filter((part) => part !== MODES[mode]);
  return helpOf(
    [
      "The idea",
      "The big dice make the target. Use each of the three small dice exactly once to get as close to it as you can.",
      ["For a target of 28, with 5, 2 and 3: ", typeset("(5+2)*3 = 21"), " is close, and ", typeset("5^2+3 = 28"), " is perfect. The best possible answer earns a ★."],
    ],
    ...(MODES[mode] ? [MODES[mode]] : []),
    [
      "Equations",
      ["Powers and roots use dice too: ", typeset("3 root (5+3) = 2"), ". Dice cannot be joined into 52, and an answer cannot be below 0."],
      "If you leave out brackets, the box tries both groupings, unless the rules say otherwise.",
    ],
    ...others,
  );
}

// The solver, worksheets and score sheets.

import { h } from "../dom.js";
import { typeset } from "../typeset.js";
import { card, dealFields, DRILLS, field, form, LEVELS, select, submit } from "./fields.js";

const operations = () => field("Operations", select("operations", Object.entries(LEVELS), "all"));
const paper = () => field("Paper", select("paper", [["a4", "A4"], ["letter", "Letter"]]));

function drawSolver(desk) {
  const answers = h(".solved", { role: "status" });
  const list = (look, ways) => h(`ul.${look}`, ways.map(({ equation, value }) => h("li", typeset(`${equation} = ${value}`))));
  const solve = async (filled) => {
    const { best, next } = await (await desk.get(`/tools/solve?${filled}`)).json();
    answers.replaceChildren(h("h3", "The best"), list("best", best), h("h3", "Next closest"), list("next", next));
  };
  return card("Solver", form(desk, solve, dealFields(), operations(), submit("Solve")), answers);
}

function drawWorksheets(desk) {
  const weakSpots = desk.pupils.map(({ id, label }) => [desk.progress.own[id]?.drill, `${label}’s weak spot`]).filter(([drill]) => drill);
  return card(
    "Worksheets, with an answer key",
    form(
      desk,
      (filled) => desk.save(`/tools/worksheet.pdf?${filled}`),
      field("Table", select("table", [["", "All that fit"], ...Object.entries(DRILLS), ...weakSpots])),
      operations(),
      field("Targets", h("input", { name: "targets", placeholder: "Any, or such as 10-30" })),
      paper(),
      submit("Make the worksheet"),
    ),
  );
}

const drawSheets = (desk) =>
  card("Score sheets", form(desk, (filled) => desk.save(`/tools/sheet.pdf?${filled}`), field("Game", select("game", Object.entries(desk.sheets))), paper(), submit("Make the sheet")));

export const drawTools = (desk) => [drawSolver(desk), drawWorksheets(desk), drawSheets(desk)];

// The set-up's last step: what the box finds wrong with itself, the self-test, and a report for its makers.

import { drawFindings } from "./activities.js";
import { h } from "./dom.js";
import { get } from "./live.js";
import { action } from "./parts.js";

let health = null;

function openReport(view) {
  let pictures = false;
  const agree = ({ target }) => ((pictures = target.checked), view.update());
  const misreads = health?.misreads ?? 0;
  const body = () => [
    h("p", "One file, with the versions, these checks, the settings, the game’s rules and the log. Names and network addresses are taken out."),
    h("p", "Nothing is sent. Attach the file to an issue on the site where you got Dicewise, and say what you did and what happened."),
    misreads > 0 && h("label.consent", h("input", { type: "checkbox", onchange: agree }), `Add close-ups of the dice that were misread (${misreads})`),
    h("a.chunky.onward", { href: `/setup/report${pictures ? "?pictures=yes" : ""}`, download: "dicewise-report.zip" }, "Save the report"),
  ];
  view.open("Report a problem", body, { lasts: true });
}

export const check = {
  async load(view) {
    health = await get("/setup/checks").catch(() => health);
    view.update();
  },
  body(view) {
    if (!health) return h("h2", "Looking…");
    const troubles = health.findings.filter((finding) => !finding.ok);
    const heading = troubles.length || view.board.faults.length ? "Something needs a look." : "Nothing wrong was found.";
    return h(".words.single", h("h2", heading), drawFindings([...troubles, ...health.findings.filter((finding) => finding.ok)]));
  },
  buttons: (view) => [action("Self-test", () => view.ask("begin", { name: "Doctor" }), ".plain"), action("Report a problem", () => openReport(view), ".plain")],
};

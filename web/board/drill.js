// Solving puzzles, and retrying a review's mistakes.

import { byId, fill, html } from "shared/dom.js";
import { moveName, say } from "shared/language.js";
import { send } from "./link.js";
import { state } from "./store.js";

/** @param {import("../types").DrillView} drill */
function feedback({ wrong, is_over, is_shown, steps }) {
  if (wrong) return say("Not {0}. Try again.", moveName(wrong));
  if (is_over) return is_shown ? say("The answer") : say("Solved!");
  return steps.length ? say("Right. Go on.") : "";
}

export function drawDrill() {
  const { drill, game } = state;
  byId("solve").hidden ||= !game.is_problem;
  if (!drill) return;
  const { index, total, solved, task, steps, wrong, is_over, is_shown } = drill;
  fill(byId("task"), task);
  fill(
    byId("tally"),
    `${say("{0} of {1}", index + 1, total)} · ${say("{0} solved at the first try", solved)}`,
  );
  fill(byId("feedback"), feedback(drill));
  byId("feedback").className = wrong ? "wrong" : is_shown ? "" : "right";
  fill(byId("tried"), ...steps.map((step) => html("span", { class: "move" }, moveName(step))));
  byId("reveal").toggleAttribute("disabled", is_over);
  byId("previous-problem").toggleAttribute("disabled", index === 0);
  byId("next-problem").toggleAttribute("disabled", index + 1 === total);
  byId("next-problem").classList.toggle("primary", is_over);
}

export function setUpDrill() {
  byId("solve").onclick = () => send("solve");
  byId("reveal").onclick = () => send("reveal");
  byId("previous-problem").onclick = () => send("next_problem", { forward: false });
  byId("next-problem").onclick = () => send("next_problem", { forward: true });
  byId("stop-solving").onclick = () => send("stop_solving");
}

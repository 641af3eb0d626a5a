/** @import { Problem } from "./protocol.js" */
/** @import { Desk, Step } from "./desk.js" */
import { h, render } from "preact";
import { button, byId, toast } from "./dom.js";
import { describeProblem } from "./engine.js";

const TYPING_MS = 40;

/** @param {Step | null} step */
function sayIfParted(step) {
  if (!step?.before.sheets || step.after.sheets) return;
  toast("The text lacks some of the campaign’s party, so this encounter now has one of its own.");
}

/**
 * The encounter as TOML. A copy of the text lies under the see-through box, to number the lines
 * and mark those at fault.
 * @param {Desk} desk
 */
export function wireText(desk) {
  const box = byId("source", HTMLTextAreaElement);
  let pause = 0;

  const goTo = (/** @type {number} */ line) => {
    const lines = box.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    box.focus({ preventScroll: true });
    box.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    byId("lines").children[line - 1]?.scrollIntoView({ block: "center" });
  };

  const fault = (/** @type {Problem} */ problem) => {
    const { line } = problem;
    const place = line && button(`Line ${line}`, () => goTo(line), { class: "link" });
    return h("li", {}, place, " ", describeProblem(problem));
  };

  const draw = () => {
    if (byId("text").hidden) return;
    const { problems } = desk.draft.reading;
    const row = (/** @type {string} */ text, /** @type {number} */ place) => {
      const here = problems.find(({ line }) => line === place + 1);
      return h("div", { class: here && "fault" }, text || " ");
    };
    render(box.value.split("\n").map(row), byId("lines"));
    render(problems.map(fault), byId("faults"));
    box.setAttribute("aria-invalid", String(problems.length > 0));
  };

  box.oninput = () => {
    draw();
    clearTimeout(pause);
    pause = setTimeout(send, TYPING_MS);
  };
  const send = () => {
    clearTimeout(pause);
    if (pause) void desk.ask({ text: box.value }).then(sayIfParted);
    pause = 0;
  };
  box.onchange = send;
  desk.onChange(() => {
    if (!pause && box.value !== desk.work.source) box.value = desk.work.source;
    draw();
  });
  return draw;
}

/** @import { Advice } from "../protocol.js" */
/** @import { TrackedFight } from "./fight.js" */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { button } from "../dom.js";
import { Engine } from "../engine.js";
import { capitalised, withCommas, withMargin } from "../plain.js";

/**
 * The ways to take the coming turn, on request. It is drawn anew with each step, which stops its work.
 * @param {{ fight: TrackedFight, module: WebAssembly.Module }} props
 */
export function Adviser({ fight, module }) {
  const [advice, setAdvice] = useState(/** @type {Advice | "asked" | null} */ (null));
  useEffect(() => {
    if (advice !== "asked") return;
    const engine = new Engine(module);
    void engine.track(fight.log, "advice", {}).then(setAdvice);
    return () => engine.stop();
  }, [advice]);
  if (!advice) return button("Advise", () => setAdvice("asked"));
  if (advice === "asked") return h("p", { class: "note", role: "status" }, "Trying each way…");
  const row = (/** @type {Advice["choices"][0]} */ { words, party_win, is_usual }) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        capitalised(words),
        is_usual && h("span", { class: "tag" }, "usual"),
      ),
      h("td", {}, withMargin(party_win)),
    );
  return [
    h(
      "table",
      { class: "figures advice" },
      h(
        "thead",
        {},
        h("tr", {}, h("th", {}, `Best for the ${advice.side} first`), h("th", {}, "Party wins")),
      ),
      h("tbody", {}, advice.choices.map(row)),
    ),
    h("p", { class: "note" }, `Each was played out ${withCommas(advice.fights)} times.`),
  ];
}

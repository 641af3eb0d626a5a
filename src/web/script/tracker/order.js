// The slots of initiative, typed or tapped in.

/** @import { TrackedFight } from "./fight.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { repeatingButton } from "../dom.js";

/** @param {{ fight: TrackedFight, enter: (entry: { order: string[] }) => unknown }} props */
export function OrderBox({ fight, enter }) {
  const [text, setText] = useState("");
  const order = (text.toLowerCase().match(/npc|pc|[np]/g) ?? []).map((word) =>
    word.startsWith("n") ? "npc" : "pc",
  );
  /** @type {(word: string, side: string) => any} */
  const adder = (word, side) => {
    const slots = fight.view.board.slots.filter((slot) => slot.side === side).length;
    const left = slots - order.filter((it) => it === word.toLowerCase()).length;
    return repeatingButton(`${word} (${left} left)`, () => setText(`${text} ${word}`.trim()), {
      disabled: left <= 0,
    });
  };
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return enter({ order });
  };
  const onInput = (/** @type {any} */ { currentTarget }) => setText(currentTarget.value);
  return h(
    "form",
    { class: "order", onSubmit },
    h("input", {
      value: text,
      onInput,
      "aria-label": "The slots in order",
      placeholder: "Such as P N P P N",
    }),
    h(
      "div",
      { class: "controls" },
      adder("PC", "party"),
      adder("NPC", "adversaries"),
      h("button", { class: "primary" }, "Use this order"),
    ),
  );
}

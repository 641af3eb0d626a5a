// An encounter as a link, both ways.

/** @import { Desk } from "./desk.js" */
import { byId, closeDialogs, dialog, toast } from "./dom.js";

/**
 * The encounter in a link, or in its end. Mail may have wrapped it over lines, and quoted them.
 * @param {string} text
 */
export function fragmentOf(text) {
  return /^[^#[\]]*#(e\d+\..*)$/.exec(text.replace(/^[> ]+|\s/gm, ""))?.[1];
}

function bareAddress() {
  return location.href.replace(/#.*/s, "");
}

/**
 * @param {Desk} desk
 * @param {string} link
 */
export async function followLink(desk, link) {
  const fragment = fragmentOf(link);
  if (!fragment) return;
  // Left in the address, it would come back on a reload in place of later edits.
  history.replaceState(null, "", bareAddress());
  await desk.take(await desk.engine.ask("follow", { fragment }));
  closeDialogs();
  toast(`Opened “${desk.name}” from a link.`);
}

/** @param {Desk} desk */
export function wireSharing(desk) {
  const link = byId("link", HTMLInputElement);
  byId("share").onclick = async () => {
    await desk.settled();
    const { fragment } = await desk.engine.ask("share", { work: desk.work });
    link.value = `${bareAddress()}#${fragment}`;
    byId("local-link").hidden = location.protocol !== "file:";
    dialog("sharing").showModal();
    link.select();
  };
  byId("copy").onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      toast("Link copied.");
    } catch {
      toast("This browser would not copy it. The link is selected: copy it from the box.");
    }
  };
}

// What runs in everyone's browser: the /bridge command and the buttons in chat.

import { actionsFor } from "../shared/applying.js";
import { button, element, parsed } from "../shared/elements.js";
import { say } from "./chat.js";
import { relayingGm, relay } from "./relay.js";
import { characterName, rollsIn, speakerName } from "./rolls.js";

/**
 * What this browser has asked, by id. A button repeats from here, never from a message that others could write.
 * @type {Map<string, import("./relay.js").Request>}
 */
const asked = new Map();

/** @param {unknown} _log @param {string} typed */
export function takeCommand(_log, typed) {
  // From v14, the chat box gives HTML.
  const text = /^\s*<p[\s>]/.test(typed) ? parsed(typed.replace(/<br|<\/p/g, " $&")).textContent : typed;
  const line = text?.match(/^\s*\/bridge(?:\s+(.*))?$/is);
  if (!line) return;
  askLine(line[1]?.trim() || "help");
  return false;
}

/** @param {string} text */
export function askLine(text) {
  const speaker = speakerName(ChatMessage.getSpeaker());
  ask({ line: { text, speaker, targets: targetNames(), mode: rollMode() } });
}

/** v14 renamed the setting, and dropped "roll" from its values. */
function rollMode() {
  const key = game.settings.settings.has("core.messageMode") ? "messageMode" : "rollMode";
  return String(game.settings.get("core", key)).replace(/roll$/, "");
}

function targetNames() {
  return Array.from(game.user.targets, (target) => characterName(target.name));
}

/** @param {Omit<import("./relay.js").Request, "id"> & {id?: string}} fields */
export function ask(fields) {
  const request = { id: foundry.utils.randomID(), ...fields };
  const gm = relayingGm();
  if (!gm) {
    ui.notifications?.error("Nothing was sent: no GM who has entered vttbridge's tokens is connected.");
    return;
  }
  asked.set(request.id, request);
  if (gm.id === game.user.id) return relay(request, game.user);
  // The relay deletes this once it has answered, so one that stays is a request that was dropped.
  const again = { id: request.id, label: "Send again" };
  say(`Waiting for ${gm.name}: ${request.line?.text ?? "a roll"}`, [gm.id], { request, again });
}

/** @param {ChatMessage} message @param {HTMLElement} html */
export function addButtons(message, html) {
  if (!message.isContentVisible) return;
  const rows = [];
  const again = message.getFlag("vttbridge", "again");
  const request = again && asked.get(again.id);
  if (request && (message.isAuthor || message.author?.isGM)) {
    rows.push([button(again.label, () => ask({ ...request, confirm: again.label === "Confirm" }))]);
  }
  if (game.user.isGM || message.isAuthor) {
    rows.push(...rollsIn(message).map((roll, index) => applyButtons(message, roll, index)));
  }
  const content = html.querySelector(".message-content") ?? html;
  content.append(...rows.map((row) => element("div", "vttbridge-buttons", ...row)));
}

/** @param {ChatMessage} message @param {import("./rolls.js").ChatRoll} roll @param {number} index */
function applyButtons(message, roll, index) {
  /** @param {string} action */
  const apply = (action) => {
    const targets = targetNames();
    if (targets.length) ask({ roll: { message: message.id ?? "", index, action, targets } });
    else ui.notifications?.warn("Target a token first: point at it and press T.");
  };
  return [`Apply ${roll.total}:`, ...actionsFor(roll).map((action) => button(action, () => apply(action)))];
}

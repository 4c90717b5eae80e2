// Who is told what.

import { element } from "../shared/elements.js";
import { aside, Failure } from "../shared/service.js";

/** @typedef {{whisper: string[], blind: boolean}} Audience An empty `whisper` means everyone. */

/** @type {Audience} */
export const EVERYONE = { whisper: [], blind: false };

export function gmIds() {
  return game.users.filter((user) => user.isGM).map((user) => user.id);
}

/** @param {string} text @param {string[]} whisper @param {FlagConfig["ChatMessage"]["vttbridge"]} flags */
export function say(text, whisper, flags = {}) {
  // Foundry turns [[...]] and @UUID[...] into rolls and links even in escaped text. A word joiner stops it.
  const content = element("div", "vttbridge-text", text.replaceAll("[", "\u2060[")).outerHTML;
  return ChatMessage.create({
    content,
    whisper,
    speaker: { alias: "vttbridge" },
    flags: { vttbridge: flags },
  });
}

/**
 * The audience gets the public summary. The full one goes to the asker alone, and only if he is a GM.
 * @param {import("../shared/service.js").Reply} reply @param {User.Stored} asker @param {Audience} audience
 */
export async function announce(reply, asker, audience) {
  if (aside(reply)) return say(aside(reply), [asker.id]);
  const withAsker = audience.blind && !asker.isGM ? audience.whisper : [...audience.whisper, asker.id];
  const isPublic = !audience.whisper.length && !reply.secret && reply.public_summary;
  const whisper = isPublic ? [] : [...new Set(withAsker)];
  if (!isPublic && whisper.every((id) => game.users.get(id)?.isGM)) return say(reply.summary, whisper);
  await say((asker.isGM ? reply.public_summary : reply.summary) || "Done.", whisper);
  if (asker.isGM && reply.summary !== reply.public_summary) await say(reply.summary, [asker.id]);
}

/**
 * A refusal may name hidden characters, so it is always a whisper.
 * @param {unknown} error @param {User.Stored} asker @param {string} what @param {string} [id] Of the request.
 */
export function complain(error, asker, what, id) {
  const { message, remedy } = Failure.from(error);
  return say(`${what}: ${message}`, [asker.id], id && remedy ? { again: { id, label: remedy } } : {});
}

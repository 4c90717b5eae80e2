// What runs in one GM's browser: sending each request once, with the rights of whoever made it.

import { actionsFor, applyRoll } from "../shared/applying.js";
import { Failure, inTurn } from "../shared/service.js";
import { announce, complain, EVERYONE, gmIds } from "./chat.js";
import { followHitPoints } from "./hit-points.js";
import { rollsIn, speakerName } from "./rolls.js";
import { serviceFor } from "./settings.js";

/**
 * @typedef {{text: string, speaker?: string, targets: string[], mode: string}} Line
 * @typedef {{message: string, index: number, action: string, targets: string[]}} RollUse
 * @typedef {{id: string, confirm?: boolean, line?: Line, roll?: RollUse, round?: string}} Request
 */

const MOST_TARGETS = 100;

/** Not `game.users.activeGM`, who may be a second GM with no tokens. Every browser picks the same one. */
export function relayingGm() {
  const able = game.users.filter((user) => user.active && user.isGM && !!user.getFlag("vttbridge", "relays"));
  return able.sort((one, other) => other.role - one.role || (one.id < other.id ? -1 : 1)).at(0);
}

/**
 * `userId` comes from Foundry's server. All that is in the message, a player could have written.
 * @param {ChatMessage} message @param {unknown} _options @param {string} userId
 */
export function takeRequest(message, _options, userId) {
  const request = message.getFlag("vttbridge", "request");
  const asker = game.users.get(userId);
  if (!request || !asker || relayingGm()?.id !== game.user.id) return;
  relay(request, asker);
  inTurn(() => message.delete());
}

/** @param {Request} request @param {User.Stored} asker */
export function relay(request, asker) {
  const { id, line, roll, round } = request;
  /** @type {(what: string, send: () => Promise<unknown>) => void} */
  const attempt = (what, send) => inTurn(() => send().catch((error) => complain(error, asker, what, id)));
  if (line) attempt(`“${line.text}”`, () => sendLine(request, line, asker));
  else if (round && asker.isGM) attempt("The round was not counted", () => sendRound(round, asker));
  else if (roll && Array.isArray(roll.targets) && roll.targets.length <= MOST_TARGETS) {
    for (const target of new Set(roll.targets)) attempt("Not applied", () => sendRoll(roll, target, asker));
  } else
    complain(new Failure("request", `Apply a roll to ${MOST_TARGETS} targets at most.`), asker, "Not sent");
}

/** @param {Request} request @param {Line} line @param {User.Stored} asker */
async function sendLine({ id, confirm }, { text, speaker, targets, mode }, asker) {
  const whisper = { gm: gmIds(), blind: gmIds(), self: [asker.id] }[mode] ?? [];
  const secret = whisper.length > 0 || undefined;
  const body = { id: `foundry-line-${asker.id}-${id}`, text, speaker, targets, secret, confirm };
  const reply = await (await serviceFor(asker)).post("/v1/commands", body);
  if (reply.duplicate) throw new Failure("applied", "That has already been counted.");
  await announce(reply, asker, { whisper, blind: mode === "blind" });
  await followHitPoints(reply);
}

/** @param {RollUse} use @param {string} target @param {User.Stored} asker */
async function sendRoll({ message: messageId, index, action }, target, asker) {
  const message = game.messages.get(messageId);
  if (message && !asker.isGM && (message.author?.id !== asker.id || message.blind)) {
    throw new Failure("forbidden", "Only the GM can apply a blind roll, or someone else's.");
  }
  const roll = message && Number.isInteger(index) && rollsIn(message)[index];
  if (!roll || !actionsFor(roll).includes(action))
    throw new Failure("gone", "That roll is no longer in chat.");
  const heard = message.whisper.map(String);
  // Whoever made a private roll can see it, though he is not listed.
  if (heard.length && !message.blind && message.author?.id) heard.push(message.author.id);
  const reply = await applyRoll(await serviceFor(asker), roll, {
    id: `foundry-roll-${message.id}-${index}`,
    action,
    attacker: speakerName(message.speaker),
    target,
    secret: heard.length > 0,
  });
  await announce(reply, asker, { whisper: heard, blind: message.blind });
  await followHitPoints(reply);
}

/** @param {string} round @param {User.Stored} asker */
async function sendRound(round, asker) {
  const body = { id: `foundry-round-${round}`, type: "time", rounds: 1 };
  const reply = await (await serviceFor(asker)).post("/v1/events", body);
  if (reply.duplicate || !reply.characters.length) return;
  await announce(reply, asker, EVERYONE);
  await followHitPoints(reply);
}

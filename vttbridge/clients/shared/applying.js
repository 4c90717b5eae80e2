// From a roll in chat to an event.

import { Failure, Service } from "./service.js";

/**
 * @typedef {object} ChatRoll
 * @property {number} total
 * @property {string} formula
 * @property {number} [d20] The face, if exactly one d20 counted.
 * @property {boolean} [isAcHit] The total is the AC that was hit.
 * @property {number} [damage] Rolled together with the attack.
 * @property {string} [weapon]
 */

const BARE_D20 = /^\s*\d*d20[a-z\d<>=]*\s*$/i;
const THAC0_MINUS_D20 = /-[\s(]*\d*d20/i;

/** @param {ChatRoll} roll */
export function actionsFor(roll) {
  return roll.d20 || roll.isAcHit ? ["Attack"] : ["Hit", "Critical", "Damage", "Heal"];
}

/** @param {ChatRoll} roll @param {string} action @param {string | undefined} attacker */
function eventFor(roll, action, attacker) {
  const amount = Math.floor(roll.total);
  if (action === "Damage" || action === "Heal") return { type: action.toLowerCase(), amount };
  const blow = { attacker, weapon: roll.weapon };
  if (action !== "Attack") return { type: "hit", ...blow, amount, critical: action === "Critical" };
  if (!attacker) throw new Failure("attacker", "That roll does not say who attacks. Roll it as a character.");
  const attack = { type: "attack", ...blow, amount: roll.damage, rolls: roll.d20 && { attack: roll.d20 } };
  if (roll.isAcHit || THAC0_MINUS_D20.test(roll.formula)) return { ...attack, ac_hit: amount };
  return BARE_D20.test(roll.formula) ? attack : { ...attack, total: amount };
}

/**
 * A roll counts once against each target, whoever presses which button, until that is undone.
 * @param {Service} service
 * @param {ChatRoll} roll
 * @param {{id: string, action: string, attacker?: string, target: string, secret: boolean}} use
 */
export async function applyRoll(service, roll, { id, action, attacker, target, secret }) {
  // The DM often has the victim selected while he rolls.
  const event = { ...eventFor(roll, action, attacker === target ? undefined : attacker), target, secret };
  for (let attempt = 1; ; attempt++) {
    const body = { ...event, id: `${id}-${attempt}-${target}` };
    const reply = await postUnlessUsed(service, body);
    if (reply && !reply.duplicate) return reply;
    if (!(await isUndone(service, body.id))) {
      throw new Failure("applied", `That roll has already been applied to ${target}.`);
    }
  }
}

/**
 * @param {Service} service
 * @param {{id: string, type: string, attacker?: string}} event
 * @returns {Promise<import("./service.js").Reply | null>}
 */
async function postUnlessUsed(service, event) {
  try {
    return await service.post("/v1/events", event);
  } catch (error) {
    const { code, candidates } = Failure.from(error);
    if (code === "id_reused") return null;
    // A hit needs no attacker, so a trap or a passing monster need not be added first.
    if (code === "unknown_name" && !candidates.length && event.type === "hit" && event.attacker) {
      return postUnlessUsed(service, { ...event, attacker: undefined });
    }
    throw error;
  }
}

/** @param {Service} service @param {string} id */
async function isUndone(service, id) {
  /** @type {{events: {id: string, undone: boolean}[]}} */
  const { events } = await service.call("/v1/events?limit=100");
  return events.some((event) => event.id === id && event.undone);
}

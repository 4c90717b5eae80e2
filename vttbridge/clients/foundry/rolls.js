// Reading a chat message's rolls, and the names of tokens.

import { parsed } from "../shared/elements.js";

/** @typedef {import("../shared/applying.js").ChatRoll} ChatRoll */

/** Old-school systems often attach no roll, and only draw one. @param {ChatMessage} message @returns {ChatRoll[]} */
export function rollsIn(message) {
  if (message.rolls.length) return message.rolls.map(attached).filter(hasTotal);
  const arsDamage = foundry.utils.getProperty(message.flags, "ars.damage");
  if (arsDamage) return [{ total: Math.abs(Number(arsDamage)), formula: "" }].filter(hasTotal);
  const content = parsed(message.content);
  return [
    ...Array.from(content.querySelectorAll(".dice-total"), drawn),
    ...Array.from(content.querySelectorAll(".inline-result[data-roll]"), inline),
  ].filter(hasTotal);
}

/** @param {ChatRoll} roll */
function hasTotal(roll) {
  return Number.isFinite(roll.total);
}

/** @param {Roll.Any} roll @returns {ChatRoll} */
function attached(roll) {
  const d20s = roll.dice.filter((die) => die.faces === 20).flatMap((die) => die.results);
  const kept = d20s.filter(({ active }) => active !== false).map(({ result }) => result);
  return { total: roll.total ?? NaN, formula: roll.formula, d20: kept.length === 1 ? kept[0] : undefined };
}

/** @param {Element} total @returns {ChatRoll} */
function drawn(total) {
  const roll = total.closest(".dice-roll");
  const kept = roll?.querySelectorAll(".roll.d20:not(.discarded, .rerolled)") ?? [];
  return {
    total: parseFloat(total.textContent ?? ""),
    formula: roll?.querySelector(".dice-formula")?.textContent ?? "",
    d20: kept.length === 1 ? Number(kept[0].textContent) : undefined,
  };
}

/** @param {Element} link @returns {ChatRoll} */
function inline(link) {
  try {
    return attached(Roll.fromJSON(unescape(link.getAttribute("data-roll") ?? "")));
  } catch {
    return { total: NaN, formula: "" };
  }
}

/** Foundry numbers a mob "Raider (2)", and vttbridge "Raider 2". @param {string} name */
export function characterName(name) {
  return name.replace(/ \((\d+)\)$/, " $1");
}

/** Someone speaking as himself is no character. @param {ChatMessage["speaker"]} speaker */
export function speakerName({ actor, token, alias }) {
  return (actor || token) && alias ? characterName(alias) : undefined;
}

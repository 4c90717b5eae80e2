// Reading Roll20's chat log, which is all that a userscript can see of a message.

import { parsed } from "../shared/elements.js";

const ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
const NOT_CONTENT = ".by, .tstamp, .avatar, .spacer, .vttbridge";

/** A message's id is a Firebase key, which starts with the time in milliseconds. 0 if it is not one. */
export function timeOf(messageId) {
  if (!/^-[\w-]{19}$/.test(messageId)) return 0;
  return [...messageId.slice(0, 8)].reduce((time, digit) => time * 64 + ID_DIGITS.indexOf(digit), 0);
}

export function readMessage(node) {
  const content = node.cloneNode(true);
  for (const part of content.querySelectorAll(NOT_CONTENT)) part.remove();
  const text = content.textContent.replace(/\s+/g, " ").trim();
  const by = byline(node);
  return {
    id: node.dataset.messageid,
    // Only the class counts: anyone can take the GM's name.
    own: node.classList.contains("you"),
    secret: node.matches(".private, .whisper, .gmrollresult") || /^\((To|From) /.test(by),
    sender: by.startsWith("(To ") ? "" : by.replace(/^\(From (.*)\)$/, "$1").replace(/ \(GM\)$/, ""),
    text,
    rolls: rollsIn(node, text),
  };
}

/** A run of messages from one speaker is signed only once. */
function byline(node) {
  for (let earlier = node; earlier; earlier = earlier.previousElementSibling) {
    const by = earlier.querySelector(":scope > .by");
    if (by) return by.textContent.trim().replace(/:$/, "");
    if (earlier.matches(".emote, .desc")) break;
  }
  return "";
}

function rollsIn(node, text) {
  const attack = node.querySelector(".sheet-rolltemplate-2Eattack");
  const rolls = attack
    ? sheetAttacks(attack)
    : node.querySelector(".rolled")
      ? [slashRoll(node)]
      : Array.from(node.querySelectorAll(".inlinerollresult"), inlineRoll);
  const emote = node.matches(".emote") && rolls.length === 1 ? sheetEmote(text) : {};
  return rolls.filter((roll) => Number.isFinite(roll.total)).map((roll) => ({ ...roll, ...emote }));
}

function slashRoll(node) {
  const kept = node.querySelectorAll(".diceroll.d20:not(.dropped) .didroll");
  return {
    total: Number(node.querySelector(".rolled").textContent),
    formula: node.querySelector(".formula")?.textContent.replace(/^\s*rolling /, "") ?? "",
    d20: kept.length === 1 ? Number(kept[0].textContent) : undefined,
  };
}

/** The dice are only in the tooltip: `Rolling 1d20+3 = (<span class="basicdiceroll">7</span>)+3`. */
function inlineRoll(span) {
  const tooltip = parsed(span.getAttribute("original-title") || span.title);
  const formula = tooltip.textContent.match(/Rolling (.*) = /s)?.[1] ?? "";
  // The tooltip does not say which die is which, so a d20 is known only when it is rolled first.
  const [first, count, keeps] = formula.replace(/\[[^\]]*\]/g, "").match(/(\d*)d\d+(k[hl]?1)?/i) ?? [""];
  const faces = Array.from(tooltip.querySelectorAll(".basicdiceroll"), (die) => Number(die.textContent));
  const d20s = /d20(k|$)/i.test(first) ? faces.slice(0, Number(count || 1)) : [];
  const kept = keeps && d20s.length ? [Math[/l/i.test(keeps) ? "min" : "max"](...d20s)] : d20s;
  return { total: Number(span.textContent), formula, d20: kept.length === 1 ? kept[0] : undefined };
}

/** The AD&D 2E sheet's attack card: the AC hit, then damage against small or medium, and against large. */
function sheetAttacks(card) {
  const rollsInCell = (cell) => card.querySelectorAll(`:is(.${cell}, .sheet-${cell}) .inlinerollresult`);
  const [acHit] = rollsInCell("attack-c2");
  if (!acHit) return [];
  const weapon = card.querySelector(".weapon-used, .sheet-weapon-used")?.textContent.trim();
  const attack = { ...inlineRoll(acHit), isAcHit: true, weapon };
  const sized = Array.from(rollsInCell("attack-c3"), (damage, size) => ({
    ...attack,
    damage: Number(damage.textContent),
    label: `AC ${attack.total}, ${damage.textContent} damage (${size ? "L" : "S/M"})`,
  }));
  return sized.length ? sized : [attack];
}

/** The same sheet's weapon buttons speak in emotes. */
function sheetEmote(text) {
  const words = text
    .slice(0, 300)
    .match(/^(.+?) (hits an AC of|rolls) \S+ (?:damage )?using their (.+?)[.!]?$/);
  return words ? { attacker: words[1], isAcHit: words[2] !== "rolls", weapon: words[3] } : {};
}

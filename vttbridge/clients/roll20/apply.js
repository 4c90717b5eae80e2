// The Apply button. Roll20's messages name no target, so it opens a small form.

import { actionsFor, applyRoll } from "../shared/applying.js";
import { button, element } from "../shared/elements.js";
import { finderOf } from "../shared/names.js";
import { Failure, inTurn } from "../shared/service.js";
import { announce, complain } from "./chat.js";
import { serviceFor } from "./settings.js";

export function addApplyButton(node, message) {
  if (!message.rolls.length) return;
  const form = element("div", "vttbridge");
  const open = async () => {
    try {
      form.replaceChildren(...formFor(message, await (await serviceFor({ own: true })).characters()));
    } catch (error) {
      complain(error, "Not applied");
    }
  };
  form.append(button("Apply", open));
  node.append(form);
}

function formFor(message, cards) {
  const roller = finderOf(cards)(message.rolls[0].attacker ?? message.sender);
  const [attacker, target] = [choice("Attacker", cards, roller), choice("Target", cards)];
  const rows = message.rolls.map((roll, index) => {
    // An attack card's two sizes of damage are one roll.
    const id = `roll20-${message.id}-${roll.isAcHit ? 0 : index}`;
    const press = (action) =>
      sendRoll(roll, { id, action, attacker: attacker.value, target: target.value, secret: message.secret });
    const buttons = actionsFor(roll).map((action) => button(action, () => press(action)));
    return element("div", "", `${roll.label ?? roll.total}: `, ...buttons);
  });
  return [attacker, " → ", target, ...rows];
}

function choice(label, cards, chosen) {
  const options = cards.map((card) => new Option(card.name, card.name));
  const select = element("select", "", new Option(`${label}…`, ""), ...options);
  return Object.assign(select, { ariaLabel: label, value: chosen?.name ?? "" });
}

function sendRoll(roll, use) {
  inTurn(async () => {
    try {
      if (!use.target) throw new Failure("target", "Choose a target first.");
      announce(await applyRoll(await serviceFor({ own: true }), roll, use), use.secret);
    } catch (error) {
      complain(error, "Not applied", () => sendRoll(roll, use));
    }
  });
}

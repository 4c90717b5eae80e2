// Typed lines: "/bridge ..." in this browser's chat box, and "bridge: ..." in anyone's message.

import { button, element } from "../shared/elements.js";
import { aside, Failure, inTurn } from "../shared/service.js";
import { announce, BOX, complain, notice, SEND, whisper } from "./chat.js";
import { timeOf } from "./messages.js";
import { rememberSent, serviceFor, setting, wasSent } from "./settings.js";

const STARTED = Date.now();
const ROLL20_FILLS_IN = /[@%?]\{|\[\[/;

/** Runs before Roll20's own handlers, which would refuse the command. */
export function takeCommand(event) {
  const enter = event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.matches(BOX);
  if (!enter && !(event.type === "click" && event.target.closest(SEND))) return;
  const box = document.querySelector(BOX);
  const typed = box.value.match(/^\s*\/bridge(?:\s+(.*))?$/is);
  if (!typed) return;
  const text = typed[1]?.replace(/\s+/g, " ").trim() || "help";
  if (ROLL20_FILLS_IN.test(text) && setting("dmToken")) {
    box.value = `/w gm bridge aloud: ${text}`;
    return;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
  box.value = "";
  const id = `typed-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  sendLine({ id, own: true, secret: false, sender: speakingAs() }, text);
}

function speakingAs() {
  const chosen = document.querySelector("#speakingas")?.selectedOptions[0];
  return chosen?.value.startsWith("character") ? chosen.text : "";
}

/** Whether the message is a line for us, so that its rolls must not be applied as well. */
export function takeLine(node, message) {
  const [, aloud, text] = message.text.match(/^bridge( aloud)?: ?(.+)/i) ?? [];
  if (!text || !(message.own || setting("playersToken"))) return false;
  if (wasSent(message.id)) return true;
  const send = () => {
    rememberSent(message.id);
    const sender = message.sender || (message.own ? speakingAs() : "");
    sendLine({ ...message, sender, secret: message.secret && !aloud }, text);
  };
  // Roll20 draws the history some time after the page loads, so only the id tells old from new.
  if (timeOf(message.id) >= STARTED) send();
  else node.append(element("div", "vttbridge", button("Send to vttbridge", send)));
  return true;
}

function sendLine(message, text, confirm = false) {
  const { id, own, secret, sender } = message;
  const body = { id: `roll20-${id}`, text, speaker: sender, secret: secret || undefined, confirm };
  const what = own ? `“${text}”` : `${sender}, “${text}”`;
  inTurn(async () => {
    try {
      const reply = await (await serviceFor(message)).post("/v1/commands", body);
      if (reply.duplicate) notice(`${what}: That has already been counted.`);
      else if (!announce(reply, secret) && !own) whisper(sender, aside(reply) || reply.summary);
    } catch (error) {
      complain(error, what, (confirmed) => sendLine(message, text, confirmed));
      if (!own) whisper(sender, Failure.from(error).message);
    }
  });
}

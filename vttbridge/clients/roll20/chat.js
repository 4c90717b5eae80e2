// Speaking in Roll20's chat, and showing things to this browser alone.

import { button, element } from "../shared/elements.js";
import { aside, Failure } from "../shared/service.js";

export const LOG = "#textchat > .content";
export const BOX = "#textchat-input textarea";
export const SEND = "#textchat-input button";

// These start inline rolls, attributes, queries, templates, macros, links and entities.
const LOOKALIKES = {
  "[": "(",
  "]": ")",
  "{": "(",
  "}": ")",
  "#": "＃",
  "&": "＆",
  "<": "‹",
  ">": "›",
  "`": "'",
};

function harmless(text) {
  return text.replace(/[[\]{}#&<>`]/g, (mark) => LOOKALIKES[mark]).replace(/\s+/g, " ");
}

/** The sword in front keeps a reply from being a /command, an !api call, or one of our own lines. */
export function say(text) {
  type(`⚔ ${harmless(text)}`);
}

/** A name that cannot be quoted gets no whisper, which might go astray. */
export function whisper(name, text) {
  if (name && !name.includes('"') && name === harmless(name)) type(`/w "${name}" ⚔ ${harmless(text)}`);
}

function type(line) {
  const box = document.querySelector(BOX);
  const draft = box.value;
  box.value = line;
  document.querySelector(SEND).click();
  box.value = draft;
}

/** Never sent to Roll20, so it may hold what only the DM should see. */
export function notice(...children) {
  const shown = element("div", "vttbridge vttbridge-notice", ...children);
  document.querySelector(LOG).append(shown);
  shown.scrollIntoView({ block: "nearest" });
}

/** `again(confirm)` sends the same request with the same id. */
export function complain(error, what, again) {
  const { code, message, remedy } = Failure.from(error);
  notice(`${what}: ${message} `, again && remedy ? button(remedy, () => again(code === "confirm")) : "");
}

/** The table gets the public summary, and only for something that it could see. Says whether it did. */
export function announce(reply, secret) {
  const isPublic = !secret && !reply.secret && !aside(reply) && reply.public_summary;
  if (isPublic) say(reply.public_summary);
  if (!isPublic || reply.summary !== reply.public_summary) notice(aside(reply) || reply.summary);
  return isPublic;
}

// Tokens follow the service's hit points. The value is absolute, since some systems subtract damage themselves.

import { finderOf } from "../shared/names.js";
import { complain, say } from "./chat.js";
import { serviceFor } from "./settings.js";

/** @typedef {import("../shared/service.js").Card} Card */

const warned = new Set();

/** @param {import("../shared/service.js").Reply} reply */
export async function followHitPoints(reply) {
  const path = game.settings.get("vttbridge", "hpPath").trim();
  if (!path || !reply.characters.length) return;
  try {
    // Fetched afresh: a player's reply has no NPC's hit points, and a late one has old ones.
    const cards = await (await serviceFor(game.user)).characters();
    const changed = new Set(reply.characters.map(({ name }) => name));
    for (const [card, actors] of actorsOf(cards)) {
      if (changed.has(card.name)) await write(card, actors, path);
    }
  } catch (error) {
    await complain(error, game.user, "It was counted, but tokens' hit points were not changed");
  }
}

/** An unlinked token has an actor of its own, so tokens come first. @param {Card[]} cards */
function actorsOf(cards) {
  const find = finderOf(cards);
  /** @type {Map<Card, Set<Actor>>} */
  const found = new Map();
  for (const scene of [game.scenes.viewed, game.scenes.active]) {
    const onEarlierScene = new Set(found.keys());
    for (const { name, actor } of scene?.tokens ?? []) {
      const card = find(name);
      if (card && actor && !onEarlierScene.has(card))
        found.set(card, (found.get(card) ?? new Set()).add(actor));
    }
  }
  const onScene = new Set(found.keys());
  for (const actor of game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner)) {
    const card = find(actor.name);
    if (card && !onScene.has(card)) found.set(card, (found.get(card) ?? new Set()).add(actor));
  }
  return found;
}

/** @param {Card} card @param {Set<Actor>} actors @param {string} path */
async function write({ name, hp }, actors, path) {
  const [actor] = actors;
  const now = foundry.utils.getProperty(actor, path);
  if (actors.size > 1) {
    await warnOnce(
      `Several tokens could be ${name}, so none follows his hit points. Give each its own name.`,
    );
  } else if (now === undefined || (now && typeof now === "object")) {
    await warnOnce(`Actors keep no number at ${path}. Change where hit points are in vttbridge's settings.`);
  } else if (now !== hp) {
    await actor.update({ [path]: hp });
  }
}

/** @param {string} text */
async function warnOnce(text) {
  if (warned.has(text)) return;
  warned.add(text);
  await say(text, [game.user.id]);
}

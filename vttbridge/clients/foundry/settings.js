// Players can read the world's settings, so the tokens, and the address they go to, stay in the GM's browser.

import { Failure, SERVED_FROM, Service, TIMEOUT_MS } from "../shared/service.js";

/** @type {Record<string, string>} */
const HP_PATHS = { ose: "system.hp.value", worldbuilding: "system.health.value" };

/**
 * A browser keeps one set of client settings for all worlds, and each world is its own campaign.
 * @param {"address" | "dmToken" | "playersToken"} name
 * @returns {`here-${string}`}
 */
function inThisWorld(name) {
  return `here-${game.world.id}-${name}`;
}

/** @param {() => void} onChange */
export function registerSettings(onChange) {
  /** @type {(key: "address" | "dmToken" | "playersToken", name: string, initial: string) => void} */
  const inBrowser = (key, name, initial) =>
    game.settings.register("vttbridge", inThisWorld(key), {
      name,
      hint: "Kept in this browser only.",
      scope: "client",
      config: game.user.isGM,
      type: String,
      default: initial,
      onChange,
    });
  inBrowser("address", "Address of vttbridge", SERVED_FROM);
  inBrowser("dmToken", "DM's token", "");
  inBrowser("playersToken", "Players' token", "");
  game.settings.register("vttbridge", "hpPath", {
    name: "Where an actor keeps hit points",
    hint: "Leave it blank, and tokens' hit points are left alone.",
    scope: "world",
    config: true,
    type: String,
    default: HP_PATHS[game.system.id] ?? "system.attributes.hp.value",
  });
  game.settings.register("vttbridge", "followRounds", {
    name: "Combat rounds move the clock",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
  game.settings.register("vttbridge", "macrosMade", { scope: "world", type: Boolean, default: false });
}

/** @param {"dmToken" | "playersToken"} name */
export function token(name) {
  return game.settings.get("vttbridge", inThisWorld(name)).trim();
}

/** The service, with the rights that this user should have. @param {{isGM: boolean}} user */
export async function serviceFor(user) {
  const secret = token(user.isGM ? "dmToken" : "playersToken");
  if (!secret) throw new Failure("tokens", "The GM must enter both tokens in vttbridge's settings.");
  const service = new Service(byFetch, game.settings.get("vttbridge", inThisWorld("address")), secret);
  return user.isGM ? service : service.forPlayers();
}

/** @type {import("../shared/service.js").Transport} */
async function byFetch({ url, ...options }) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
  return { status: response.status, text: await response.text() };
}

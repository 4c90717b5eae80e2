// The combat tracker moves the clock.

import { ask } from "./asking.js";
import { relayingGm } from "./relay.js";

export function watchRounds() {
  /** @type {Map<string | null, number>} */
  const lastSeen = new Map(game.combats.map((combat) => [combat.id, combat.round]));
  Hooks.on("updateCombat", ({ id, round }) => {
    const forward = round > Math.max(lastSeen.get(id) ?? 0, 1);
    lastSeen.set(id, round);
    if (!forward || relayingGm()?.id !== game.user.id || !game.settings.get("vttbridge", "followRounds"))
      return;
    // The id names the round, so the service knows one that comes again after a rewind.
    ask({ round: `${id}-${round}` });
  });
}

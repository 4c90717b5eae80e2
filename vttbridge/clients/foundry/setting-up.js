// What a GM's browser does on joining, and when its tokens change.

import { Failure } from "../shared/service.js";
import { say } from "./chat.js";
import { serviceFor, token } from "./settings.js";

/** Name, line, icon, and whether players may use it. The selected token acts on the targeted one. */
const MACROS = /** @type {const} */ ([
  ["Attack", "attack", "sword", true],
  ["Bind wounds", "bind", "blood", true],
  ["Cure light wounds", "cure light", "heal", true],
  ["Aid", "aid", "regen", true],
  ["Status", "status", "book", true],
  ["Next round", "next round", "clockwork", false],
  ["Undo", "undo", "cancel", false],
]);

/** @param {{announce: boolean}} options */
export async function setUp({ announce }) {
  if (!game.user.isGM) return;
  const relays = Boolean(token("dmToken"));
  await game.user.setFlag("vttbridge", "relays", relays);
  if (!relays) return;
  try {
    await (await serviceFor(game.user)).requireDm();
    await serviceFor({ isGM: false });
    if (announce) ui.notifications?.info("vttbridge is connected.");
    await makeMacros();
  } catch (error) {
    await say(Failure.from(error).message, [game.user.id]);
  }
}

/** Once for each world, so that a macro that the GM deletes stays deleted. */
async function makeMacros() {
  if (game.settings.get("vttbridge", "macrosMade")) return;
  await game.settings.set("vttbridge", "macrosMade", true);
  const { NONE, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  await Macro.createDocuments(
    MACROS.map(([name, line, icon, forPlayers]) => ({
      name: `${name} (vttbridge)`,
      type: /** @type {const} */ ("chat"),
      command: `/bridge ${line}`,
      img: `icons/svg/${icon}.svg`,
      ownership: { default: forPlayers ? OBSERVER : NONE },
    })),
  );
}

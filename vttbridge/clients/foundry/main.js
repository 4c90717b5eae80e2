// Every browser can ask; one GM's browser, the relay, talks to the service and answers in chat.

import { addButtons, askLine, takeCommand } from "./asking.js";
import { takeRequest } from "./relay.js";
import { watchRounds } from "./rounds.js";
import { registerSettings } from "./settings.js";
import { setUp } from "./setting-up.js";

Hooks.once("init", () => {
  if ((game.release?.generation ?? 0) >= 13) Hooks.on("renderChatMessageHTML", addButtons);
  else Hooks.on("renderChatMessage", (message, html) => addButtons(message, html[0]));
});

Hooks.once("ready", () => {
  // Saving the settings form changes several at once.
  registerSettings(foundry.utils.debounce(() => setUp({ announce: true }), 100));
  Hooks.on("chatMessage", takeCommand);
  Hooks.on("createChatMessage", takeRequest);
  watchRounds();
  Object.assign(game.modules.get("vttbridge") ?? {}, { api: { send: askLine } });
  setUp({ announce: false });
});

// Runs in the DM's browser only, and watches the chat log for everyone.

import { element } from "../shared/elements.js";
import { addApplyButton } from "./apply.js";
import { complain, LOG, notice } from "./chat.js";
import { takeCommand, takeLine } from "./lines.js";
import { readMessage } from "./messages.js";
import { askForSettings, serviceFor, setting } from "./settings.js";

const STYLE = `
  .vttbridge { margin-top: 4px; }
  .vttbridge button { margin: 2px 2px 0 0; }
  .vttbridge select { width: 42%; margin: 0; }
  .vttbridge-notice { padding: 5px; border-left: 3px solid #b5892f; white-space: pre-wrap; }
`;
const seen = new WeakSet();

function take(nodes) {
  if (!setting("dmToken")) return;
  for (const node of nodes) {
    if (!node.matches?.(".message[data-messageid]") || seen.has(node)) continue;
    seen.add(node);
    const message = readMessage(node);
    if (!takeLine(node, message)) addApplyButton(node, message);
  }
}

function watch() {
  const log = document.querySelector(LOG);
  if (!log) return setTimeout(watch, 500);
  const observer = new MutationObserver((changes) => take(changes.flatMap((one) => [...one.addedNodes])));
  observer.observe(log, { childList: true });
  take([...log.children]);
}

async function setUp() {
  if (!askForSettings()) return;
  try {
    await (await serviceFor({ own: true })).requireDm();
    if (setting("playersToken")) await serviceFor({ own: false });
    notice("vttbridge is connected.");
    take([...document.querySelector(LOG).children]);
  } catch (error) {
    complain(error, "Not connected");
  }
}

GM_registerMenuCommand("Set up vttbridge", setUp);
document.head.append(element("style", "", STYLE));
for (const kind of ["keydown", "click"]) document.addEventListener(kind, takeCommand, true);
watch();

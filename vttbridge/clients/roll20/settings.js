// The tokens live in the userscript manager's storage, which Roll20's page cannot read.

import { Failure, SERVED_FROM, Service, TIMEOUT_MS } from "../shared/service.js";

const REMEMBERED_MESSAGES = 500;

/** Each game is its own campaign. */
const inThisGame = (name) => `${unsafeWindow.campaign_id}-${name}`;

export function setting(name) {
  return GM_getValue(inThisGame(name), name === "address" ? SERVED_FROM : "");
}

/** Whether every question was answered. */
export function askForSettings() {
  const questions = {
    address: "The address of vttbridge:",
    dmToken: "The DM's token:",
    playersToken: "The players' token (or blank, to ignore other people's lines):",
  };
  return Object.entries(questions).every(([name, question]) => {
    const answer = prompt(question, setting(name));
    if (answer !== null) GM_setValue(inThisGame(name), answer.trim());
    return answer !== null;
  });
}

export function wasSent(messageId) {
  return setting("sent").includes(messageId);
}

export function rememberSent(messageId) {
  GM_setValue(inThisGame("sent"), [...setting("sent"), messageId].slice(-REMEMBERED_MESSAGES));
}

/** The service, with the rights that a message's sender should have. */
export async function serviceFor({ own }) {
  const token = setting(own ? "dmToken" : "playersToken");
  if (!token)
    throw new Failure("tokens", "Choose “Set up vttbridge” in the userscript manager's menu first.");
  const service = new Service(byUserscriptManager, setting("address"), token);
  return own ? service : service.forPlayers();
}

function byUserscriptManager({ body, ...call }) {
  return new Promise((resolve, reject) =>
    GM_xmlhttpRequest({
      ...call,
      data: body,
      timeout: TIMEOUT_MS,
      onload: ({ status, responseText }) => (status ? resolve({ status, text: responseText }) : reject()),
      onerror: reject,
      onabort: reject,
      ontimeout: reject,
    }),
  );
}

// Talking to the service. Each tabletop supplies its own way of making a request.

/** Filled in when the file is served. */
export const SERVED_FROM = "{{address}}";
export const TIMEOUT_MS = 8000;
const PAUSES_MS = [0, 400, 1600];

/**
 * @typedef {{method: string, url: string, headers: Record<string, string>, body?: string}} Call
 * @typedef {(call: Call) => Promise<{status: number, text: string}>} Transport
 * @typedef {{name: string, aliases: string[], hp: number, npc: boolean}} Card
 * @typedef {Record<"type" | "summary" | "public_summary", string>} Telling
 * @typedef {Telling & Record<"secret" | "duplicate" | "preview", boolean> & {characters: Card[]}} Reply
 */

/** The text of a reply that changed nothing, and so concerns only whoever asked. @param {Reply} reply */
export function aside({ type, preview, summary }) {
  if (type === "status" || type === "help") return summary;
  return preview ? `Preview: ${summary}` : "";
}

export class Failure extends Error {
  /** @param {string} code @param {string} message @param {string[]} candidates */
  constructor(code, message, candidates = []) {
    super(message);
    this.code = code;
    this.candidates = candidates;
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof Failure ? error : new Failure("fault", `That could not be done (${error}).`);
  }

  /** The label for a button that sends the same request again, if that could help. */
  get remedy() {
    return { confirm: "Confirm", unreachable: "Send again" }[this.code];
  }
}

/** Ids that got no answer. If one comes back as a duplicate, the table has still not heard its result. */
const unanswered = new Set();
const knownPlayersTokens = new Set();

export class Service {
  /** @param {Transport} transport @param {string} address @param {string} token */
  constructor(transport, address, token) {
    this.transport = transport;
    this.address = address.trim().replace(/\/+$/, "");
    this.token = token.trim();
  }

  /** @param {string} path @param {{id: string} & Record<string, unknown>} body @returns {Promise<Reply>} */
  async post(path, body) {
    const reply = await this.call(path, body);
    return { ...reply, duplicate: !unanswered.delete(body.id) && reply.duplicate };
  }

  /** @returns {Promise<Card[]>} */
  async characters() {
    return (await this.call("/v1/characters")).characters;
  }

  /** Asks to preview something that only the DM may do. */
  async isDm() {
    try {
      return Boolean(await this.call("/v1/events", { type: "time", rounds: 1, preview: true }));
    } catch (error) {
      if (Failure.from(error).code === "forbidden") return false;
      throw error;
    }
  }

  async requireDm() {
    if (await this.isDm()) return;
    throw new Failure("tokens", "The players' token was entered as the DM's token. Swap them.");
  }

  /** The DM's token, pasted into the wrong box, would give every player his rights and his secrets. */
  async forPlayers() {
    if (!knownPlayersTokens.has(this.token) && (await this.isDm())) {
      throw new Failure("tokens", "The DM's token was entered as the players' token. The DM must change it.");
    }
    knownPlayersTokens.add(this.token);
    return this;
  }

  /** @param {string} path @param {Record<string, unknown>} [body] @returns {Promise<any>} */
  async call(path, body) {
    const call = {
      method: body ? "POST" : "GET",
      url: this.address + path,
      headers: { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    };
    for (const pause of PAUSES_MS) {
      // A background tab may hold even a zero timer for a long while.
      if (pause) await new Promise((resume) => setTimeout(resume, pause));
      const answer = await this.transport(call).catch(() => null);
      if (answer && answer.status !== 429 && answer.status < 500) return this.read(answer);
      if (body?.id) unanswered.add(body.id);
    }
    throw new Failure(
      "unreachable",
      `No answer from vttbridge at ${this.address}. Check that it is running, and that the DM's browser may reach it.`,
    );
  }

  /** @param {{status: number, text: string}} answer */
  read({ status, text }) {
    let sent;
    try {
      sent = JSON.parse(text);
    } catch {
      throw new Failure("address", `What answered at ${this.address} is not vttbridge. Check the address.`);
    }
    if (status === 200) return sent;
    throw new Failure(sent.error.code, sent.error.message, sent.error.candidates);
  }
}

/** @type {Promise<unknown>} */
let lastInLine = Promise.resolve();

/** One at a time, so that a retry cannot let a cure overtake its wound. @param {() => Promise<unknown>} job */
export function inTurn(job) {
  lastInLine = lastInLine.then(job).catch(console.error);
}

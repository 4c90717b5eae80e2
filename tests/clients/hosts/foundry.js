// As much of Foundry as the module touches, written from the declarations in fvtt-types.

const { world } = parent;
const MODULE = "./modules/vttbridge";
const listeners = {};
const getProperty = (object, path) => path.split(".").reduce((inner, key) => inner?.[key], object);
const randomID = () => crypto.randomUUID().replaceAll("-", "").slice(0, 16);
const collection = (all) => ({
  get: (id) => all().find((one) => one.id === id),
  filter: (test) => all().filter(test),
  map: (change) => all().map(change),
});

const on = (name, listener) => (listeners[name] ??= []).push(listener);
const call = (name, ...details) =>
  (listeners[name] ?? []).every((listener) => listener(...details) !== false);

class User {
  constructor(data) {
    Object.assign(this, data, { name: data.id, isGM: data.role >= 3 });
  }
  get targets() {
    return new Set(host.targets.map((name) => ({ name })));
  }
  getFlag(scope, key) {
    return this.flags[scope]?.[key];
  }
  async setFlag(scope, key, value) {
    this.flags[scope] = { [key]: value };
  }
}

class Roll {
  static fromJSON(json) {
    const { formula, total, terms } = JSON.parse(json);
    return Object.assign(new Roll(), { formula, total, terms });
  }
  get dice() {
    const inside = (roll) =>
      roll.terms.flatMap((term) =>
        term.faces ? term : (term.rolls ?? (term.roll ? [term.roll] : [])).flatMap(inside),
      );
    return inside(this);
  }
}

class ChatMessage {
  constructor(data) {
    Object.assign(this, data, { author: game.users.get(data.author), rolls: data.rolls.map(Roll.fromJSON) });
  }
  static getSpeaker() {
    return {
      actor: host.selected && "actor",
      token: host.selected && "token",
      alias: host.selected ?? game.user.name,
    };
  }
  static async create(given) {
    const blank = {
      content: "",
      whisper: [],
      blind: false,
      rolls: [],
      flags: {},
      speaker: this.getSpeaker(),
    };
    const data = JSON.parse(JSON.stringify({ ...blank, id: randomID(), author: game.user.id, ...given }));
    world.messages.push(data);
    await world.tellEveryone("created", data, game.user.id);
    return new ChatMessage(data);
  }
  async delete() {
    world.messages = world.messages.filter(({ id }) => id !== this.id);
    await world.tellEveryone("deleted", this.id);
  }
  get isAuthor() {
    return this.author?.id === game.user.id;
  }
  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }
  getFlag(scope, key) {
    return this.flags[scope]?.[key];
  }
}

function render(message) {
  const html = Object.assign(document.createElement("li"), { id: `message-${message.id}` });
  const content = message.isContentVisible ? message.content : "";
  html.innerHTML = `<div class="message-content">${content.replace(/\[\[.*?\]\]/g, '<a class="inline-roll"></a>')}</div>`;
  if (world.generation >= 13) call("renderChatMessageHTML", message, html);
  call("renderChatMessage", message, [html]);
  document.getElementById("chat-log").append(html);
}

function actor(id) {
  const update = async (changes) => {
    for (const [path, value] of Object.entries(changes)) {
      const keys = path.split(".");
      getProperty(world.actors[id], keys.slice(0, -1).join("."))[keys.at(-1)] = value;
    }
  };
  return Object.assign(world.actors[id], { update });
}

const registered = new Map();
const storeOf = (key) =>
  registered.get(key).scope === "client" ? world.browserSettings[game.user.id] : world.settings;
const settings = {
  settings: registered,
  register: (scope, key, options) => registered.set(`${scope}.${key}`, options),
  get: (scope, key) =>
    storeOf(`${scope}.${key}`)[`${scope}.${key}`] ?? registered.get(`${scope}.${key}`).default,
  async set(scope, key, value) {
    storeOf(`${scope}.${key}`)[`${scope}.${key}`] = value;
    registered.get(`${scope}.${key}`).onChange?.(value);
  },
};
const [modeKey, modeSuffix] = world.generation >= 14 ? ["messageMode", ""] : ["rollMode", "roll"];
settings.register("core", modeKey, { scope: "client", default: `public${modeSuffix}` });

const scene = {
  get tokens() {
    return world.tokens.map((token) => ({ name: token.name, actor: actor(token.actor) }));
  },
};
const notify = (text) => host.notifications.push(text);

// What a test does in this user's place, and what the server tells this browser.
const host = {
  targets: [],
  selected: null,
  notifications: [],
  type(text) {
    const typed =
      world.generation >= 14 ? `<p>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</p>` : text;
    if (call("chatMessage", {}, typed, {})) ChatMessage.create({ content: typed });
  },
  setMode: (mode) => settings.set("core", modeKey, mode + modeSuffix),
  async fillIn(answers) {
    for (const [key, { name, config }] of registered) {
      if (config && name in answers)
        await settings.set("vttbridge", key.replace("vttbridge.", ""), answers[name]);
    }
  },
  created(data, userId) {
    render(new ChatMessage(data));
    call("createChatMessage", new ChatMessage(data), {}, userId);
  },
  deleted: (id) => document.getElementById(`message-${id}`).remove(),
  combatUpdated: (combat) => call("updateCombat", combat, { round: combat.round }, {}),
  async idle() {
    const { inTurn } = await import(`${MODULE}/shared/service.js`);
    await new Promise((done) => inTurn(async () => done()));
  },
};

function debounce(act) {
  let timer;
  return () => {
    if (!timer) world.inFlight++;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      timer = null;
      await act();
      world.inFlight--;
    });
  };
}

async function start(userId) {
  const module = {};
  window.game = {
    release: { generation: world.generation },
    world: { id: world.id },
    system: { id: "ars" },
    user: new User(world.users[userId]),
    users: collection(() => Object.values(world.users).map((data) => new User(data))),
    messages: collection(() => world.messages.map((data) => new ChatMessage(data))),
    actors: collection(() => Object.keys(world.actors).map(actor)),
    combats: collection(() => [world.combat]),
    scenes: { viewed: scene, active: scene },
    modules: { get: () => module },
    settings,
  };
  const manifest = await (await fetch(`${MODULE}/module.json`)).json();
  for (const path of manifest.esmodules) await import(`${MODULE}/${path}`);
  call("init");
  game.messages.map(render);
  world.browsers[userId] = host;
  call("ready");
}

Object.assign(window, {
  start,
  host,
  Roll,
  ChatMessage,
  Hooks: { on, once: on },
  Macro: { createDocuments: async (macros) => world.macros.push(...macros) },
  CONST: { DOCUMENT_OWNERSHIP_LEVELS: { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 } },
  foundry: { utils: { getProperty, randomID, debounce } },
  ui: { notifications: { info: notify, warn: notify, error: notify } },
});

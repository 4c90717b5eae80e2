// The markup follows chat logs saved from Roll20 in 2020 to 2022.

const stored = (key, otherwise) => JSON.parse(localStorage.getItem(key)) ?? otherwise;
const store = (key, value) => localStorage.setItem(key, JSON.stringify(value));
const escaped = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function firebaseKey(time) {
  const digits = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
  const clock = [7, 6, 5, 4, 3, 2, 1, 0].map((place) => digits[Math.floor(time / 64 ** place) % 64]);
  return clock.join("") + crypto.randomUUID().slice(-12);
}

const host = {
  typed: [],
  menu: {},
  lastBy: null,

  receive({ by, classes, html, age = 0 }) {
    const id = firebaseKey(Date.now() - age);
    const signature =
      by && by !== host.lastBy
        ? `<span class="tstamp">9:36PM</span><span class="by">${escaped(by)}:</span>`
        : "";
    const entry = `<div class="message ${classes}" data-messageid="${id}">${signature}${html}</div>`;
    host.lastBy = by;
    store("history", [...stored("history", []), entry]);
    host.draw(entry);
    return id;
  },

  draw: (html) => document.querySelector("#textchat > .content").insertAdjacentHTML("beforeend", html),

  // Every inline die shows a 3, and the target is always Osric.
  send() {
    const box = document.querySelector("textarea");
    const text = box.value;
    box.value = "";
    if (!text) return;
    host.typed.push(text);
    const [, to, rest] = text.match(/^(?:\/w (gm|"[^"]*") )?(.*)$/s);
    const html = escaped(rest.replaceAll("@{target|token_name}", "Osric")).replace(
      /\[\[(.*?)\]\]/g,
      '<span class="inlinerollresult" title="Rolling $1 = (3)">3</span>',
    );
    const by = to ? `(To ${to.replaceAll('"', "")})` : "DM (GM)";
    setTimeout(() => host.receive({ by, classes: to ? "private whisper you" : "general you", html }));
  },
};

document.querySelector("#textchat-input button").addEventListener("click", host.send);
document.querySelector("textarea").addEventListener("keydown", (press) => {
  if (press.key !== "Enter") return;
  press.preventDefault();
  host.send();
});

// The history arrives after the userscript has started.
const earlier = stored("history", []);
host.loaded = new Promise((drawn) => setTimeout(() => drawn(earlier.forEach(host.draw)), 50));

Object.assign(window, {
  host,
  unsafeWindow: { campaign_id: Number(new URLSearchParams(location.search).get("game")) },
  GM_getValue: stored,
  GM_setValue: store,
  GM_registerMenuCommand: (name, choose) => (host.menu[name] = choose),
  GM_xmlhttpRequest: ({ url, method, headers, data, onload, onerror }) =>
    fetch(url, { method, headers, body: data }).then(
      async (response) => onload({ status: response.status, responseText: await response.text() }),
      onerror,
    ),
});

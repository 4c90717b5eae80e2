// Keeps the parts of a page marked data-live fresh, and says when the service cannot be reached.

const POLL = 2000;
const main = document.querySelector("main");
const offline = document.getElementById("offline");
const source = main.dataset.revision && location.href;
let latest = 0;

/** The service's reply, or null if there was none. A proxy's error page counts as none. */
export async function ask(address, options = {}, patience = 6000) {
  try {
    const headers = { "X-Console": "1", ...options.headers };
    const reply = await fetch(address, { ...options, headers, signal: AbortSignal.timeout(patience) });
    const html = await reply.text();
    if (reply.status === 401) location.assign("/sign-in");
    if (!reply.headers.has("Content-Security-Policy")) return null;
    return { status: reply.status, html, movedTo: reply.redirected && reply.url };
  } catch {
    return null;
  }
}

export async function refresh(afterChange = false) {
  if (!source) return afterChange && location.reload();
  const turn = ++latest;
  const reply = await ask(source, { headers: afterChange ? {} : { "X-Revision": main.dataset.revision } });
  if (turn !== latest) return;
  offline.hidden = reply !== null && reply.status < 400;
  if (reply?.status !== 200) return;
  const page = new DOMParser().parseFromString(reply.html, "text/html");
  main.dataset.revision = page.querySelector("main").dataset.revision;
  for (const part of main.querySelectorAll("[data-live]")) morph(part, page.getElementById(part.id) ?? part);
}

// Changes only what differs, so that focus, typing, open entries and a tap under way all survive.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh) || old.matches("[data-keep], input[name=id]")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    if (!spare.has(kind(child))) spare.set(kind(child), []);
    spare.get(kind(child)).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(kind(child))?.shift(), child]);
  for (const child of [...spare.values()].flat()) child.remove();
  const focused = document.activeElement;
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    // Moving an element takes its focus away, so the others move round it.
    if (kept && (kept === next || kept.contains(focused))) next = kept.nextSibling;
    else old.insertBefore(kept ?? child, next);
    if (kept) morph(kept, child);
  }
}

function kind(node) {
  return `${node.nodeName} ${node.getAttribute?.("id") ?? node.getAttribute?.("name") ?? ""}`;
}

async function poll() {
  if (!document.hidden) await refresh();
  setTimeout(poll, POLL);
}

if (source) {
  setTimeout(poll, POLL);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("online", () => refresh());
}

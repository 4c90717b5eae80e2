// Sends forms without leaving the page, and opens them in the panel.

import "./completion.js";
import { ask, refresh } from "./live.js";

const DOUBLE_TAP = 400;
const TOAST_LASTS = 10000;
const READING_A_LETTER = 50;
const panel = document.getElementById("panel");
const told = document.getElementById("told");
const sending = new WeakSet();
let settling, fading;

// The second tap of a pair must not land on whatever the first one brought up.
function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP);
}

function parsed(html) {
  return new DOMParser().parseFromString(html, "text/html").body;
}

function unheard() {
  return parsed('<p class="notice bad">No answer from vttbridge. Try again: nothing will count twice.</p>');
}

function toast(reply) {
  told.replaceChildren(...reply.children);
  clearInterval(fading);
  const lasts = TOAST_LASTS + READING_A_LETTER * told.innerText.length;
  fading = setInterval(() => told.matches(":focus-within") || told.replaceChildren(), lasts);
}

function renewId(form) {
  const id = form.querySelector("[name=id]");
  if (id) id.value = `console-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
}

async function openPanel(link) {
  settle();
  const reply = await ask(link.href);
  const page = reply ? parsed(reply.html) : unheard();
  const content = page.querySelector(".panel");
  if (!content) {
    panel.close();
    return toast(page);
  }
  panel.replaceChildren(content);
  told.replaceChildren();
  if (!panel.open) panel.showModal();
  const first = panel.querySelector("[autofocus]") ?? panel.querySelector("[data-close]");
  first.focus();
  first.select?.();
}

async function send(form, button) {
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  const sent = typed(form);
  form.setAttribute("aria-busy", "true");
  // Linking waits for Google.
  const reply = await ask(form.getAttribute("action"), { method: "POST", body }, 60000);
  form.removeAttribute("aria-busy");
  if (reply?.movedTo) return location.assign(reply.movedTo);
  const said = reply ? parsed(reply.html) : unheard();
  const answer = form.querySelector(".answer");
  if (said.querySelector("[data-done], [data-spent]")) renewId(form);
  if (said.querySelector("[data-done]")) {
    if (form.closest("main .panel")) return location.assign("/");
    // The next line may be half typed already.
    if (typed(form) === sent) form.reset();
    for (const outdated of document.querySelectorAll(".answer")) outdated.replaceChildren();
    if (panel.contains(form)) panel.close();
    toast(said);
    refresh(true);
  } else if (answer) {
    settle();
    answer.replaceChildren(...said.children);
    answer.querySelector("button")?.focus();
    answer.scrollIntoView({ block: "nearest" });
  } else {
    toast(said);
  }
}

function typed(form) {
  return [...form.elements].filter((input) => input.type === "text").map((input) => input.value).join("\n");
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const ours = form.matches("[data-send]");
  if (ours || sending.has(form)) event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  settle();
  const pause = new Promise((done) => setTimeout(done, form.querySelector("#line") ? 0 : DOUBLE_TAP));
  await Promise.allSettled([pause, ours && send(form, event.submitter)]);
  sending.delete(form);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-panel]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    openPanel(link);
  } else if (event.target.closest("#panel [data-close]")) {
    event.preventDefault();
    panel.close();
  } else if (event.target.closest("[data-dismiss]")) {
    const form = event.target.closest("form");
    event.target.closest(".answer, #told").replaceChildren();
    form?.querySelector("input:not([type=hidden]), button").focus();
  }
});

// Enter held down would end round after round, or answer the question that it brought up.
document.addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault());

// A question or a preview was about what the form held before.
document.addEventListener("input", (event) => event.target.form?.querySelector(".answer")?.replaceChildren());

// Offers names for the typed line: tap one, or press Tab for the first.

const MOST = 6;
const line = document.getElementById("line");
const offers = document.getElementById("completions");

function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[’‘]/g, "'").toLowerCase().replace(/æ/g, "ae");
}

// A name may have several words, so the longest ending that begins one wins.
function completions() {
  const names = [...document.getElementById("names").options].map((option) => option.value);
  for (const word of line.value.matchAll(/\S+/g)) {
    const begun = fold(line.value.slice(word.index));
    const fitting = names.filter((name) => fold(name).startsWith(begun) && fold(name) !== begun);
    if (begun.length > 1 && fitting.length) return fitting.slice(0, MOST).map((name) => offer(name, word.index));
  }
  return [];
}

function offer(name, start) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  button.addEventListener("click", () => {
    line.value = `${line.value.slice(0, start)}${name} `;
    line.focus();
    line.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return button;
}

if (line) {
  line.addEventListener("input", () => offers.replaceChildren(...completions()));
  line.form.addEventListener("submit", () => offers.replaceChildren());
  line.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.shiftKey || !offers.firstChild) return;
    event.preventDefault();
    offers.firstChild.click();
  });
}

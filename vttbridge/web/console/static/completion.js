// Offers names for the typed line: tap one, or press Tab for the first.

const MOST = 6;
const line = document.getElementById("line");
const offers = document.getElementById("completions");

function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[’‘]/g, "'").toLowerCase().replace(/æ/g, "ae");
}

function everyone() {
  return [...document.getElementById("names").options].map((option) => option.value);
}

function write(text) {
  line.value = text;
  line.focus();
  line.dispatchEvent(new Event("input", { bubbles: true }));
}

// A name may have several words, so the longest ending that begins one wins.
function completions() {
  const names = everyone();
  for (const word of line.value.matchAll(/\S+/g)) {
    const begun = fold(line.value.slice(word.index));
    // A whole name comes first, or Tab would turn Osric into his brother.
    const whole = (name) => fold(name) === begun;
    const fitting = names.filter((name) => fold(name).startsWith(begun)).sort((a, b) => whole(b) - whole(a));
    if (begun.length > 1 && fitting.length) return fitting.slice(0, MOST).map((name) => offer(name, word.index));
  }
  return [];
}

function offer(name, start) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  button.addEventListener("click", () => write(`${line.value.slice(0, start)}${name} `));
  return button;
}

// The answer to "which?" replaces the unclear words, but not the same words inside a whole name.
function clarify(unclear, name) {
  const names = everyone().map(fold);
  const text = line.value;
  const start = [...text.matchAll(/\S+/g)]
    .map((word) => word.index)
    .filter((at) => fold(text.slice(at, at + unclear.length)) === fold(unclear))
    .find((at) => !names.some((whole) => `${fold(text.slice(at))} `.startsWith(`${whole} `)));
  write(start === undefined ? text : text.slice(0, start) + name + text.slice(start + unclear.length));
}

if (line) {
  line.addEventListener("input", () => offers.replaceChildren(...completions()));
  line.form.addEventListener("submit", () => offers.replaceChildren());
  line.form.addEventListener("click", ({ target }) => target.dataset.meant && clarify(target.dataset.meant, target.textContent));
  line.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.shiftKey || !offers.firstChild) return;
    event.preventDefault();
    offers.firstChild.click();
  });
}

// Both clients build what they show from text nodes, so that a name is never read as markup.

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => unknown} press */
export function button(label, press) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  made.addEventListener("click", (click) => {
    click.stopPropagation();
    if (click.detail < 2) press();
  });
  return made;
}

/** An inert document: nothing in it runs or loads. @param {string} html */
export function parsed(html) {
  return new DOMParser().parseFromString(html, "text/html").body;
}

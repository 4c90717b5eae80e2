// Which character a tabletop's name stands for, where the client itself has to know.

/** @param {string} name */
function plain(name) {
  const bare = name.normalize("NFKD").replace(/\p{M}/gu, "");
  return (bare.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
}

/**
 * By name or alias, or else by the first words of just one name.
 * @param {import("./service.js").Card[]} cards
 * @returns {(name: string) => import("./service.js").Card | undefined}
 */
export function finderOf(cards) {
  const known = cards.map((card) => ({ card, names: [card.name, ...card.aliases].map(plain) }));
  return (name) => {
    const wanted = plain(name);
    const exact = known.filter(({ names }) => names.includes(wanted));
    const fitting = exact.length ? exact : known.filter(({ names }) => names[0].startsWith(`${wanted} `));
    return fitting.length === 1 ? fitting[0].card : undefined;
  };
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** A pattern for a label as it stands in plain text, in JSON and in an address. */
function spellingsOf(label: string): string {
  return Array.from(label, (character) => {
    const percent = Array.from(new TextEncoder().encode(character), (byte) => `%${byte.toString(16).padStart(2, "0")}`);
    const forms = [JSON.stringify(character).slice(1, -1), percent.join(""), character === " " ? "+" : character];
    return `(?:${[...new Set([...forms, character])].map(escaped).join("|")})`;
  }).join("");
}

/** "acme" is no word of "acme-eu" or "acme.com", and a bare number is more likely a count than a label. */
function asWord(label: string): string {
  if (!/\p{L}/u.test(label)) return `(?<=["=])${spellingsOf(label)}(?=["&])`;
  return `(?<![\\p{L}\\p{N}][-_.@]?)${spellingsOf(label)}(?![-_.@]?[\\p{L}\\p{N}])`;
}

/** Puts `replacement` wherever the text names the label, in any case. The `others` are labels that must stay whole. */
export function withoutLabel(text: string, label: string, replacement: string, others: readonly string[] = []): string {
  const longer = others.filter((other) => other.length > label.length).sort((a, b) => b.length - a.length);
  const pattern = new RegExp([...longer.map(asWord), `(${asWord(label)})`].join("|"), "giu");
  return text.replace(pattern, (found, own) => (own === undefined || others.includes(found) ? found : replacement));
}

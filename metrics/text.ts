/** Postgres stores neither NUL nor half a surrogate pair, so both become U+FFFD, in stored text and in filters alike. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

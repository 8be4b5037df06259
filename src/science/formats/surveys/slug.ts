const MAX_NAME_CHARACTERS = 56;

/** Only the letters and digits, so that `A10[SQ001]`, `a10.sq001` and `a10___sq001` are one name. */
export function slug(text: string): string {
  const words = text
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('_') ?? '';
}

/** Gives short names, never the same one twice. */
export function nameGiver(taken: string[] = []): (text: string) => string {
  const uses = new Map(taken.map((name) => [name, 1]));
  return (text) => {
    const stem = shorten(slug(text)) || 'item';
    let name = stem;
    while (uses.has(name)) {
      const count = (uses.get(stem) ?? 1) + 1;
      uses.set(stem, count);
      name = `${stem}_${count}`;
    }
    uses.set(name, 1);
    return name;
  };
}

/** Keeps both ends, since neighbouring questions often differ only in their last words. */
function shorten(name: string): string {
  if (name.length <= MAX_NAME_CHARACTERS) return name;
  const half = MAX_NAME_CHARACTERS / 2;
  const start = name.slice(0, half).replace(/_[^_]*$/, '');
  const end = name.slice(-half).replace(/^[^_]*_/, '');
  return slug(`${start} ${end}`);
}

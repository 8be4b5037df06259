/** Two labels and the rest of a file's name must fit in 255 bytes. */
const MAX_LABEL_CHARACTERS = 64;

/**
 * Gives each name a label of letters and digits that differs from every other by more than letter case, since many
 * file systems ignore that. Known names that are such labels already keep themselves.
 */
export function labeller(knownNames: readonly string[]): (name: string) => string {
  const labelByName = new Map<string, string>();
  const taken = new Set<string>();
  const nextNumberByStem = new Map<string, number>();

  const labelOf = (name: string): string => {
    const known = labelByName.get(name);
    if (known !== undefined) return known;
    const stem = stemOf(name);
    let label = stem;
    let number = nextNumberByStem.get(stem.toLowerCase()) ?? (stem === '' ? 1 : 2);
    while (label === '' || taken.has(label.toLowerCase())) label = `${stem}x${number++}`;
    nextNumberByStem.set(stem.toLowerCase(), number);
    taken.add(label.toLowerCase());
    labelByName.set(name, label);
    return label;
  };

  for (const name of knownNames) if (stemOf(name) === name && !taken.has(name.toLowerCase())) labelOf(name);
  for (const name of knownNames) labelOf(name);
  return labelOf;
}

function stemOf(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[^A-Za-z0-9]/g, '')
    .slice(0, MAX_LABEL_CHARACTERS);
}

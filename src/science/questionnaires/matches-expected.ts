/** A # is punctuation to Unicode, but C# is not C. */
const SURROUNDING = /(?!#)[\p{P}\s]/u;
const NUMBER = /^([+-]?)(\d*)(?:\.(\d+))?$/;

/** Forgives Unicode form, case, spacing, surrounding punctuation and how a number is written. A part is no match. */
export function matchesExpected(given: string, expected: string[]): boolean {
  const essence = essenceOf(given);
  return essence !== '' && expected.some((text) => essenceOf(text) === essence);
}

function essenceOf(text: string): string {
  const characters = [...text.normalize('NFKC').toUpperCase().toLowerCase().normalize('NFKC')];
  const first = characters.findIndex((character) => !SURROUNDING.test(character));
  if (first < 0) return characters.join('').trim();
  const last = characters.findLastIndex((character) => !SURROUNDING.test(character));

  // Before a digit, a dash or a decimal mark belongs to the number.
  const lead = characters.slice(Math.max(0, first - 2), first).join('');
  const kept = /\d/.test(characters[first]) ? /[-–]?[.,]?$/.exec(lead.replace(/\.\.$/, ''))![0] : '';
  const core = (kept + characters.slice(first, last + 1).join(''))
    .replace(/[−–]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/(?<=^|[\d+-]),(?=\d)/g, '.')
    .replace(/\s+/g, ' ')
    // "1 2" is not 12.
    .replace(/(?<!\d) | (?!\d)/g, '');
  return plainNumber(core) ?? core;
}

/** By its digits, since a long one would lose some as a float. */
function plainNumber(text: string): string | undefined {
  const match = /\d/.test(text) ? NUMBER.exec(text) : null;
  if (!match) return undefined;
  const [, sign, whole, fraction = ''] = match;
  const significant = [...fraction].findLastIndex((digit) => digit !== '0') + 1;
  const digits = `${whole.replace(/^0+/, '')}.${fraction.slice(0, significant)}`;
  return `${sign === '-' && digits !== '.' ? '-' : ''}0${digits}`;
}

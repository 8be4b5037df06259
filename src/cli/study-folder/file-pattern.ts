import { statSync } from 'node:fs';
import { isAbsolute, posix, resolve } from 'node:path';
import { escapePath, globSync } from 'tinyglobby';
import { compareText } from '../../science/names.js';

export interface MatchedFile {
  /** As the study names it, from its folder. */
  name: string;
  path: string;
  /** What stands in the name where the pattern has placeholders. */
  constants: Record<string, string>;
}

/** A star is a placeholder with no name. */
const PLACEHOLDER = /\{(\w*)\}/;

/** The files that a path such as `raw/{participant}_{task}.csv` stands for. The roster settles where a name splits. */
export async function matchFiles(
  folder: string,
  file: string,
  roster: () => Promise<Set<string>>,
): Promise<MatchedFile[]> {
  const pattern = posix.normalize(file.replaceAll('\\', '/'));
  const parts = pattern.replaceAll('*', '{}').split(PLACEHOLDER);
  if (parts.length === 1) {
    const path = resolve(folder, pattern);
    if (!statSync(path).isFile()) throw new Error(`${path} is not a file.`);
    return [{ name: pattern, path, constants: {} }];
  }

  const glob = parts.map((part, index) => (index % 2 === 0 ? escapePath(part) : '*')).join('');
  // Office keeps a lock file beside each open workbook.
  const names = globSync(glob, {
    cwd: folder,
    absolute: isAbsolute(pattern),
    ignore: ['**/~$*'],
    expandDirectories: false,
  });
  if (names.length === 0) throw new Error(`No file matches ${pattern}.`);
  const matched: MatchedFile[] = [];
  for (const name of names.sort(compareText)) {
    let readings = [...new Map(readingsOf(name, parts).map((reading) => [JSON.stringify(reading), reading])).values()];
    if (readings.length > 1) {
      const codes = await roster();
      readings = readings.filter(({ participant }) => codes.has(participant));
    }
    if (readings.length !== 1) {
      throw new Error(
        `${name} does not fit ${pattern} in exactly one way. Rename it, or list it with its own constants.`,
      );
    }
    matched.push({ name, path: resolve(folder, name), constants: readings[0] });
  }
  return matched;
}

/** Every way in which `text` fits `parts`, which alternate between literal text and placeholders' names. */
function readingsOf(text: string, [literal, placeholder, ...rest]: string[]): Record<string, string>[] {
  if (!text.startsWith(literal)) return [];
  const tail = text.slice(literal.length);
  if (placeholder === undefined) return tail === '' ? [{}] : [];
  const longest = tail.split('/', 1)[0].length;
  return Array.from({ length: longest }, (_, index) => tail.slice(0, index + 1)).flatMap((value) =>
    readingsOf(tail.slice(value.length), rest)
      .filter((reading) => (reading[placeholder] ?? value) === value)
      .map((reading) => (placeholder ? { ...reading, [placeholder]: value } : reading)),
  );
}

import { inspect } from '../inspect.js';
import { type Content, sourceOf } from '../spec-support.js';
import { type Options, readFile, type Result } from '../streams/spec-support.js';

/** Stands wherever a log has something private. */
export const SECRET = 'zq§';

export function readLog(content: Content, options: Options = {}): Promise<Result> {
  return readFile(content, { constants: { participant: 'p', task: 't' }, ...options });
}

/** Each event's time and type, and then whatever else it has. */
export async function eventsOf(content: Content): Promise<unknown[][]> {
  const { events } = (await readLog(content)).recordings['p/t/1'];
  return events.map(({ timeMs, type, x, y, url, key }) => [timeMs, type, x, y, url, key].filter((one) => one !== null));
}

export async function warningsOf(content: Content): Promise<string> {
  return (await inspect(sourceOf(content))).warnings.join('\n');
}

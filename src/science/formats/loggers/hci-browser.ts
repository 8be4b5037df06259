import type { EventType } from '../../streams.js';
import type { TrackerFormat } from '../trackers/tracker-format.js';
import { kindOfKey } from './key-code.js';
import { firstLines, readLines, reportBroken } from './lines.js';
import { type LoggedEvent, LogWriter, toAddress } from './log-writer.js';

const ENTRY = /^(\d{1,15})\s+\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\s+\d\d?:\d\d[\d:.]*(?:\s+[AP]M)?\s+([a-z]\w*)(\s.*)?$/is;
const ARGUMENT = /\s(\w+)=(\S*)/g;
const SHORTCUT = /ctrl|control|alt|meta|cmd/i;
const TYPE_OF_NAME = new Map<string, EventType>([
  ['loadcap', 'pageview'],
  ['mousemove', 'mousemove'],
  ['lclick', 'click'],
  ['mouseover', 'hover'],
  ['scroll', 'scroll'],
  ['keypress', 'key'],
  ['back', 'back'],
  ['focus', 'focus'],
  ['blur', 'blur'],
  ['resize', 'resize'],
]);
const BROKEN =
  'A line of an HCI Browser log begins with the time in whole milliseconds, the date, the time of day and the event. ' +
  'Mend or remove this one, or use the log as it was before a spreadsheet saved it.';

/** The log of Capra's HCI Browser: a line for each event, with `name=value` arguments and the page's address last. */
export const hciBrowser: TrackerFormat = {
  name: 'hci-browser',
  knownBy: ['LoadCap', 'LClick'],
  isBrowserLog: true,

  recognises: (file) => firstLines(file).some((text) => TYPE_OF_NAME.has(ENTRY.exec(text)?.[2].toLowerCase() ?? '')),

  async *read(file, tape, findings) {
    const log = new LogWriter(tape, findings);
    let hasBegun = false;
    for await (const lines of readLines(file)) {
      for (const line of lines) {
        const [, time, name, rest = ''] = ENTRY.exec(line.text) ?? [];
        const isTitle = !hasBegun && !/^\d/.test(line.text);
        if (isTitle) continue;
        hasBegun = true;
        // Only its address shows that a last line's arguments are whole.
        if (!name || (line.isOpen && !addressIn(rest))) {
          reportBroken(line, BROKEN, findings);
          continue;
        }
        log.enter(line.number, Number(time));
        const type = TYPE_OF_NAME.get(name.toLowerCase());
        if (type) log.write({ timeMs: Number(time), type, ...detailsOf(type, rest) });
        else log.leaveOut();
      }
      yield;
    }
  },
};

function detailsOf(type: EventType, rest: string): Partial<LoggedEvent> {
  // Other rows' addresses are not kept: one that follows the search box would give away each character.
  if (type === 'pageview' || type === 'focus') return { url: addressIn(rest) };
  const values = new Map(Array.from(rest.matchAll(ARGUMENT), ([, name, value]) => [name.toLowerCase(), value]));
  const numberOf = (name: string): number => Number(values.get(name) || NaN);
  if (type === 'resize') return { x: numberOf('clientx'), y: numberOf('clienty') };
  if (type !== 'key') return { x: numberOf('x'), y: numberOf('y') };
  const key = kindOfKey(values.get('key') ?? '', numberOf('keycode'));
  return { key: key === 'character' && SHORTCUT.test(values.get('combi') ?? '') ? 'other' : key };
}

function addressIn(rest: string): string | null {
  const lastCell = rest.slice(rest.lastIndexOf('\t') + 1).trim();
  return toAddress(rest.includes('\t') ? lastCell : null) ?? toAddress(lastCell.split(' ').at(-1));
}

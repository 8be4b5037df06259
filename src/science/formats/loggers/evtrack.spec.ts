import { messageOf } from '../streams/spec-support.js';
import { eventsOf, readLog } from './spec-support.js';

const HEADER = 'cursor timestamp xpos ypos event xpath attrs extras\n';
const logOf = (names: string, startMs = 0): string =>
  HEADER + names.replace(/(\w+) ?/g, (_, name: string) => `0 ${(startMs += 1000)} 5 6.5 ${name} / {} {}\n`);
const typesOf = async (text: string): Promise<string> => (await eventsOf(text)).map(([, type]) => type).join(' ');

describe('an evtrack log', () => {
  it.each([
    ['mouseover mousedown mouseup click mouseout', 'hover click'],
    ['touchstart touchmove touchend', 'mousemove'],
    ['keydown keypress keyup keydown keyup', 'key key'],
    ['keypress keypress', 'key key'],
    ['load pageshow wheel scroll blur focus resize popstate', 'pageview scroll blur focus resize back'],
    ['load beforeunload pagehide unload', 'pageview end'],
  ])('reads %s as %s', async (names, types) => {
    expect(await typesOf(logOf(names))).toBe(types);
  });

  it("ends only once where several pages' logs are joined", async () => {
    expect(await typesOf(logOf('load unload') + logOf('load unload', 5000))).toBe('pageview pageview end');
  });

  it('is refused without its header', async () => {
    expect(await messageOf(readLog(logOf('load').slice(HEADER.length)))).toMatch(/^The log lacks evtrack's header/);
  });

  it('may have rows that a spreadsheet has quoted', async () => {
    const row = '"0 1 0 0 keydown / {} {""key"":""Enter""}"\n';
    expect(await eventsOf(HEADER + row)).toEqual([[1, 'key', 'enter']]);
  });

  it('takes no link within the page for going back', async () => {
    expect(await typesOf(`${HEADER}0 10 1 1 click /a {}\n0 12 0 0 popstate / {}\n`)).toBe('click');
  });

  it('has positions only for the pointer, and none at 0 0', async () => {
    expect(await eventsOf(`${logOf('mousemove scroll')}0 3000 0 0 click / {}\n`)).toEqual([
      [1000, 'mousemove', 5, 6.5],
      [2000, 'scroll'],
      [3000, 'click'],
    ]);
  });

  it.each([
    ['{"key":"Backspace"}', ['backspace']],
    ['{"key":" "}', ['character']],
    ['{"key":"{"}', ['character']],
    ['{"which":13}', ['enter']],
    ['{}', []],
  ])("finds a key's kind in the extras %s, and not in the attributes", async (extras, kind) => {
    const row = `0 1 0 0 keydown /input {"INPUT":{"key":"Enter","class":"a b"}} ${extras}\n`;
    expect(await eventsOf(HEADER + row)).toEqual([[1, 'key', ...kind]]);
  });
});

import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { inspect } from '../inspect.js';
import { damaged, sourceOf, toRefusal } from '../spec-support.js';
import { AS_P, messageOf } from '../streams/spec-support.js';
import { eventsOf, readLog, SECRET, warningsOf } from './spec-support.js';

const PAGE = 'https://example.org/';
/** The same visit in each format: a page, a move, a key and a click. */
const LOGS = {
  'hci-browser': [
    `1000\t1-1-1970\t00:00:01\tLoadCap\tclientx=800\tclienty=600\t${PAGE}\t${PAGE}`,
    `2000\t1-1-1970\t00:00:02\tMouseMove\tx=10\ty=20\t${PAGE}`,
    `3000\t1-1-1970\t00:00:03\tKeyPress\tkey=§\tkeycode=192\tcombi=\t${PAGE}#q=${SECRET}`,
    `4000\t1-1-1970\t00:00:04\tLClick\tx=30\ty=40\t${SECRET}\t${PAGE}`,
  ],
  evtrack: [
    'cursor timestamp xpos ypos event xpath attrs extras',
    '0 1000 0 0 load / {}',
    `0 2000 10 20 mousemove //*[@id='${SECRET}'] {"A":{"title":"a \\" ${SECRET}"}} {"ip":"${SECRET}"}`,
    `0 3000 0 0 keydown /html/input {"INPUT":{"value":"${SECRET}"}} {"key":"§"}`,
    `0 4000 30 40 click /html/a {} {}`,
  ],
  rrweb: [
    { type: 4, data: { href: PAGE }, timestamp: 1000 },
    { type: 2, data: { node: { id: 1, childNodes: [{ id: 2, textContent: SECRET }] } }, timestamp: 1001 },
    { type: 3, data: { source: 1, positions: [{ x: 10, y: 20, id: 2, timeOffset: 0 }] }, timestamp: 2000 },
    { type: 3, data: { source: 5, id: 3, text: '§' }, timestamp: 3000 },
    { type: 3, data: { source: 2, type: 2, id: 2, x: 30, y: 40 }, timestamp: 4000 },
  ].map((event) => JSON.stringify(event)),
};

describe.each(Object.entries(LOGS))('a log of %s', (format, lines) => {
  const text = `${lines.join('\n')}\n`;
  const visit = [
    [1000, 'pageview', ...(format === 'evtrack' ? [] : [PAGE])],
    [2000, 'mousemove', 10, 20],
    [3000, 'key', 'character'],
    [4000, 'click', 30, 40],
  ];

  it('is recognised and counted', async () => {
    const counts = { samples: 0, fixations: 0, events: 4 };
    expect(await inspect(sourceOf(text))).toMatchObject({ format, holds: 'events', ...counts, warnings: [] });
  });

  it.each<[string, string | Uint8Array]>([
    ['as it was written', text],
    ['with a byte-order mark', `\uFEFF${text}`],
    ['with Windows line ends', text.replaceAll('\n', '\r\n')],
    ['with blank lines', `\n${text.replaceAll('\n', '\n \n')}`],
    ['with no last line end', text.trimEnd()],
    ['with spaces', text.replaceAll('\t', '  ')],
    ['with tabs', text.replaceAll(' ', '\t')],
    ['in UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['in Latin-1', Buffer.from(text, 'latin1')],
    ['gzipped', gzipSync(text)],
  ])('gives its events %s', async (_, content) => {
    expect(await eventsOf(content)).toEqual(visit);
  });

  it.each(['gaze', 'events'] as const)('says that it has only events, on the page, under holds: %s', async (holds) => {
    expect((await readLog(text, { holds })).batches).toMatchObject([{ holdsOnlyEvents: true, followsScroll: false }]);
  });

  it("is cut by recordings' times, and needs them or a task", async () => {
    const { recordings } = await readLog(text, { ...AS_P, times: { a: [0, 2500], b: [2600, 5000] } });
    const types = ['p/a/1', 'p/b/1'].map((name) => recordings[name].events.map(({ type }) => type).join());
    expect(types).toEqual(['pageview,mousemove', 'key,click']);
    expect(await messageOf(readLog(text, AS_P))).toMatch(/Give its task/);
  });

  it('leaves out a last line that is cut off, and refuses such a line elsewhere', async () => {
    const cut = text.slice(0, text.lastIndexOf('40', text.length - (format === 'rrweb' ? 10 : 0)) + 1);
    expect(await eventsOf(cut)).toEqual(visit.slice(0, 3));
    expect(await warningsOf(cut)).toContain(`cut off in its last line, which was left out. (line ${lines.length})`);
    const message = await messageOf(readLog(`${text}${SECRET}\n`));
    expect(message).toContain(`Line ${lines.length + 1}: `);
    expect(message).not.toContain(SECRET);
  });

  it('keeps and quotes nothing private, however it is damaged', async () => {
    const property = fc.asyncProperty(damaged(Buffer.from(text)), async (bytes) => {
      const result = await readLog(bytes, { format }).catch(toRefusal);
      expect(JSON.stringify(result)).not.toMatch(/zq|§/);
    });
    await fc.assert(property, { seed: 7, numRuns: 40 });
  });
});

it('drops the IP addresses and typed characters of a plain table of events', async () => {
  const result = await readLog('time,type,key,query,ip\n1,key,§,§,192.0.2.7\n');
  expect(result.batches).toMatchObject([{ holdsOnlyEvents: true }]);
  expect(result.recordings['p/t/1'].events).toMatchObject([{ type: 'key', key: 'character' }]);
  expect(JSON.stringify(result)).not.toMatch(/§|192\.0/);
});

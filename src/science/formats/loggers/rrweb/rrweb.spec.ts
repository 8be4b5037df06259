import { messageOf } from '../../streams/spec-support.js';
import { eventsOf, readLog, SECRET, warningsOf } from '../spec-support.js';

const PAGE = 'https://example.org/';
const meta = (timestamp: number, href = PAGE): object => ({ type: 4, data: { href }, timestamp });
const change = (timestamp: number, source: number, data: object): object => ({
  type: 3,
  data: { source, ...data },
  timestamp,
});
const snapshot = (timestamp: number, top = 0, childNodes: object[] = [], id = 1): object => ({
  type: 2,
  data: { node: { type: 0, childNodes, id }, initialOffset: { left: 0, top } },
  timestamp,
});
const click = (timestamp: number, id = 9): object => change(timestamp, 2, { type: 2, id, x: 1, y: 2 });
const read = (...events: object[]): Promise<unknown[][]> => eventsOf(JSON.stringify(events));

describe('an rrweb log', () => {
  const events = [meta(0), snapshot(1, 0, [{ id: 2, textContent: 'a, "b"\n'.repeat(150_000) }]), click(5)];

  it.each([
    ['a list', JSON.stringify(events)],
    ['an indented list', JSON.stringify(events, null, 2)],
    ['an object, indented with tabs', JSON.stringify({ session: 'a', events }, null, '\t')],
    ['a list out of order', JSON.stringify(events.toReversed())],
    ['an upload on each line', events.map((event) => JSON.stringify({ events: [event] })).join('\n')],
  ])('may be %s', async (_, text) => {
    expect(await eventsOf(text)).toEqual([
      [0, 'pageview', PAGE],
      [5, 'click', 1, 2],
    ]);
  });

  it("adds the document's scroll as it was at each move, and no element's", async () => {
    const positions = [-400, -100].map((timeOffset) => ({ x: 10, y: 20, id: 9, timeOffset }));
    const scrolls = [change(300, 3, { id: 7, x: 5, y: 500 }), change(350, 3, { id: 1, x: 0, y: 77 })];
    const moves = change(500, 1, { positions });
    expect(await read(meta(0), snapshot(1, 100, [], 7), ...scrolls, moves, meta(900), click(950))).toEqual([
      [0, 'pageview', PAGE],
      [1, 'scroll', 0, 100],
      [300, 'scroll', 5, 500],
      [100, 'mousemove', 10, 120],
      [400, 'mousemove', 15, 520],
      [900, 'pageview', PAGE],
      [950, 'click', 1, 2],
    ]);
  });

  it('takes a checkout for no page view and no scroll', async () => {
    const found = await read(meta(0), change(90, 3, { id: 1, x: 0, y: 50 }), meta(91), snapshot(95, 50), click(99));
    expect(found.slice(1)).toEqual([
      [90, 'scroll', 0, 50],
      [99, 'click', 1, 52],
    ]);
  });

  it('keeps one event for each act', async () => {
    const interactions = [0, 1, 2, 3, 4, 5, 6, 7, 9].map((type) => change(type, 2, { type, id: 9, x: 1, y: 2 }));
    const touch = change(10, 6, { positions: [{ x: 3, y: 4, id: 9, timeOffset: 0 }] });
    const custom = { type: 5, data: { tag: 'a', payload: SECRET }, timestamp: 12 };
    expect(await read(...interactions, touch, change(11, 4, { width: 800, height: 600 }), custom)).toEqual([
      [2, 'click', 1, 2],
      [5, 'focus'],
      [6, 'blur'],
      [10, 'mousemove', 3, 4],
      [11, 'resize', 800, 600],
    ]);
  });

  it("tells keys from the length of a field's text, and takes no choice or script for typing", async () => {
    const nodes = [
      { id: 2, tagName: 'textarea', attributes: { value: 'ab' } },
      { id: 3, tagName: 'input', attributes: { type: 'radio' } },
      { id: 4, tagName: 'select' },
    ];
    const typed = ['abc', 'abc😀', 'abc', 'abc\n', 'abc\npasted'].map((text) => ({ id: 2, text }));
    const inputs = [...typed, { id: 3, text: 'a' }, { id: 4, text: 'a' }, { id: 2, text: '', userTriggered: false }];
    const found = await read(snapshot(0, 0, nodes), ...inputs.map((input) => change(1, 5, input)));
    expect(found.map(([, , key]) => key)).toEqual(['character', 'character', 'backspace', 'enter', 'other']);
  });

  it('has no position within a frame', async () => {
    const frame = change(1, 0, { adds: [{ node: { id: 5, childNodes: [{ id: 6, rootId: 5 }] } }] });
    const text = JSON.stringify([snapshot(0), frame, click(2, 6)]);
    expect(await eventsOf(text)).toEqual([[2, 'click']]);
    expect(await warningsOf(text)).toMatch(/within a frame/);
  });

  it("keeps no address that holds a page's text, nor a user's folders", async () => {
    expect(await read(meta(0, `data:text/html,${SECRET}`), meta(1, 'file:///home/ann/a.html'))).toEqual([
      [0, 'pageview'],
      [1, 'pageview', 'a.html'],
    ]);
  });

  it('is refused when it is cut off, or holds something else', async () => {
    const text = JSON.stringify([meta(0), click(1)]);
    expect(await messageOf(readLog(text.slice(0, -9)))).toMatch(/may be cut off/);
    expect(await messageOf(readLog(JSON.stringify([meta(0), SECRET])))).toMatch(/Item 2 is not an rrweb event/);
  });
});

import { messageOf } from '../streams/spec-support.js';
import { eventsOf, readLog, warningsOf } from './spec-support.js';

const logOf = (...entries: string[]): string =>
  entries.map((entry, index) => `${index}\t1/1/1970\t0:00:00\t${entry}\thttp://a.example/\n`).join('');

describe('an HCI Browser log', () => {
  it.each([
    ['key=D keycode=68 combi=', 'character'],
    ['key=D keycode=68 combi=shift', 'character'],
    ['key=C keycode=67 combi=ctrl', 'other'],
    ['key= keycode=32 combi=', 'character'],
    ['key== keycode=61 combi=', 'character'],
    ['key=Semicolon keycode=59 combi=', 'character'],
    ['key=undefined keycode=8 combi=', 'backspace'],
    ['key=Return keycode=13 combi=', 'enter'],
    ['key=Left keycode=37 combi=', 'other'],
    ['key=Backspace', 'backspace'],
  ])('takes %s for a key of the kind %s', async (values, kind) => {
    expect(await eventsOf(logOf(`KeyPress ${values}`))).toEqual([[0, 'key', kind]]);
  });

  it("does not take the window's size for a position, nor a link's address for the page's", async () => {
    const size = 'clientx=800\tclienty=600\thttp://b.example/';
    expect(await eventsOf(logOf(`Focus\t${size}`, `LoadCap\t${size}`, `Resize\t${size}`, 'Scroll', 'Blur'))).toEqual([
      [0, 'focus', 'http://a.example/'],
      [1, 'pageview', 'http://a.example/'],
      [2, 'resize', 800, 600],
      [3, 'scroll'],
      [4, 'blur'],
    ]);
  });

  it('counts the events that it leaves out, and a clock that steps back', async () => {
    const warnings = await warningsOf(logOf('LoadCap', 'RClick', 'AddTab') + logOf('LoadCap'));
    expect(warnings).toMatch(/does not keep was left out. \(2 times: lines 2, 3\)\n.*steps backwards.*\(line 4\)/);
  });

  it('warns of times in seconds', async () => {
    expect(await warningsOf(`130000000${logOf('LoadCap')}`)).toMatch(/looks like seconds/);
  });

  it('refuses a time that a spreadsheet has rounded', async () => {
    const text = `1.29249E+12\t1/1/1970\t0:00:00\tBlur\n${logOf('LoadCap')}`;
    expect(await messageOf(readLog(text))).toMatch(/Line 1: .*whole milliseconds/);
  });
});

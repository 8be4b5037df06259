import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { escapeText, unescapeText } from './text.js';

describe('text in a cell', () => {
  it.each(['page 1', 'https://example.org/a%20b?c=d', String.raw`images\up.png`, '李 "a"'])(
    'leaves %s alone',
    (text) => {
      expect(escapeText(text)).toBe(text);
    },
  );

  it('comes back whole, and can neither break its table nor be run', () => {
    const unit = fc.constantFrom(...'a \t\r\n\0"=+-@\\😀\uFEFF', '\uD800', 'n/a', 'u0041');
    const property = fc.property(fc.string({ unit, maxLength: 5 }), (text) => {
      const cell = escapeText(text);
      expect(cell).not.toMatch(/[\t\r\n\0]|^["=+\-@]|^n\/a$/);
      expect(unescapeText(Buffer.from(cell).toString())).toBe(text);
    });
    fc.assert(property, { seed: 1, numRuns: 2_000 });
  });
});

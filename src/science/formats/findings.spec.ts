import { describe, expect, it } from '@jest/globals';
import { Findings } from './findings.js';

describe('findings', () => {
  it('name the earliest fault and the total, in whatever order faults were found', () => {
    const findings = new Findings();
    findings.throwIfFaulty();
    for (let line = 61; line >= 2; line--) findings.fault({ line, column: 'X', value: 'left', message: 'No good.' });
    expect(() => findings.throwIfFaulty()).toThrow(
      'The file has 60 faults. The first: Line 2, column "X", value "left": No good.',
    );
  });

  it('list 100,000 faults in line order when exhaustive, and only then have too many', () => {
    const findings = new Findings({ exhaustive: true });
    for (let line = 100_000; line > 1; line--) findings.fault({ line, message: 'No good.' });
    expect(findings.hasTooManyFaults).toBe(false);
    for (const line of [100_001, 1]) findings.fault({ line, message: 'No good.' });
    expect(findings.hasTooManyFaults).toBe(true);
    expect(findings.faults()).toHaveLength(100_000);
    expect(findings.faults().every(({ line }, index) => line === index + 1)).toBe(true);
  });

  it('cut a long value, and never through a character', () => {
    const findings = new Findings();
    findings.fault({ value: '\u{1F600}'.repeat(500), message: 'No good.' });
    expect(() => findings.throwIfFaulty()).toThrow(`"${'\u{1F600}'.repeat(39)}…"`);
  });

  it('count a warning, with its first lines', () => {
    const findings = new Findings();
    for (let line = 1; line <= 7; line++) findings.warn('Odd.', line);
    expect(findings.warnings()).toEqual([{ message: 'Odd.', count: 7, lines: [1, 2, 3, 4, 5] }]);
    expect(findings.hasFaults).toBe(false);
  });
});

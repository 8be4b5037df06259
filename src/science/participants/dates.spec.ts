import { describe, expect, it } from '@jest/globals';
import { ageInYears, dateOfInstant, isIsoDate } from './dates.js';

describe('a date', () => {
  it('is a real day, written YYYY-MM-DD', () => {
    expect(['2016-02-29', '2000-02-29', '2015-12-31'].filter((text) => !isIsoDate(text))).toEqual([]);
    const others = ['2015-02-29', '1900-02-29', '2015-04-31', '2015-13-01', '2015-01-00', '2015-4-3', '0000-01-01', ''];
    expect(others.filter(isIsoDate)).toEqual([]);
  });

  it('of an instant is the one in UTC', () => {
    expect(dateOfInstant(Date.parse('2024-03-01T00:30:00+01:00'))).toBe('2024-02-29');
  });
});

describe('an age', () => {
  it.each([
    ['2015-04-03', '2025-04-02', 9],
    ['2015-04-03', '2025-04-03', 10],
    ['2016-02-29', '2025-02-28', 8],
    ['2016-02-29', '2025-03-01', 9],
    ['2016-02-29', '2024-02-29', 8],
  ])('of someone born on %s is, on %s, %i', (born, on, years) => expect(ageInYears(born, on)).toBe(years));
});

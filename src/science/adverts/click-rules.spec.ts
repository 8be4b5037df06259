import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { frequentPatterns, MAX_PATTERNS } from './apriori.js';
import { clickRules, MAX_RULES } from './click-rules.js';
import { visit } from './spec-support.js';

const clicksOf = (letters, fromMs = 0) => [...letters].map((area, i) => ({ area, timeMs: fromMs + i }));
const visitsOf = (texts) => texts.map((letters, i) => visit({ recording: `R${i}`, clicks: clicksOf(letters) }));
const nameOf = ({ before, after }) => `${before.join('')}>${after.join('')}`;
const textsOf = (letters) => fc.array(fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 }), { minLength: 1 });
const share = fc.constantFrom(0.05, 0.2, 0.25, 0.5, 1);

const countIn = (texts, pattern) => texts.filter((text) => new RegExp([...pattern].join('.*')).test(text)).length;
const patternsUpTo = (length, letters) =>
  length === 0
    ? []
    : [...letters].flatMap((first) => [first, ...patternsUpTo(length - 1, letters).map((rest) => first + rest)]);

it('finds the patterns that brute force finds', () => {
  const property = fc.property(textsOf('abc'), share, (texts, minSupport) => {
    const expected = patternsUpTo(4, 'abc')
      .map((pattern) => [pattern, countIn(texts, pattern)])
      .filter(([, count]) => count / texts.length >= minSupport);
    const found = frequentPatterns(
      texts.map((text) => [...text]),
      minSupport,
    );
    expect(found.map(({ items, count }) => [items.join(''), count]).sort()).toEqual(expected.sort());
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it('gives the rules that brute force gives', () => {
  const line = (name, ...numbers) => `${name} ${numbers.map((number) => number.toFixed(9)).join(' ')}`;
  const property = fc.property(textsOf('ab'), share, share, (texts, minSupport, minConfidence) => {
    const expected = patternsUpTo(3, 'ab').flatMap((before) =>
      patternsUpTo(4 - before.length, 'ab').flatMap((after) => {
        const [both, first, second] = [before + after, before, after].map((pattern) => countIn(texts, pattern));
        if (both / texts.length < minSupport || both / first < minConfidence) return [];
        return line(`${before}>${after}`, both / texts.length, both / first, (both * texts.length) / (first * second));
      }),
    );
    const [{ rules }] = clickRules(visitsOf(texts), { minSupport, minConfidence });
    expect(rules.map((rule) => line(nameOf(rule), rule.support, rule.confidence, rule.lift)).sort()).toEqual(
      expected.sort(),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it("shows a return visit, across a recording's pages", () => {
  const pages = [visit({ clicks: [...clicksOf('a', 0), ...clicksOf('a', 20)] }), visit({ clicks: clicksOf('b', 10) })];
  const [{ recordings, rules }] = clickRules(pages);
  expect(recordings).toBe(1);
  expect(rules.map(nameOf).sort()).toEqual(['a>a', 'a>b', 'a>ba', 'ab>a', 'b>a']);
});

it('counts recordings with no click and not those with no events, for everyone and then each type', () => {
  const visits = [
    [10, 'ab'],
    [2, ''],
    [2, null],
    [null, 'b'],
  ].map(([userType, letters], i) =>
    visit({ recording: `R${i}`, userType, clicks: letters === null ? null : clicksOf(letters) }),
  );
  const rule = { before: ['a'], after: ['b'], confidence: 1 };
  expect(clickRules(visits)).toEqual([
    { userType: null, recordings: 3, rules: [{ ...rule, support: 1 / 3, lift: 1.5 }] },
    { userType: 2, recordings: 1, rules: [] },
    { userType: 10, recordings: 1, rules: [{ ...rule, support: 1, lift: 1 }] },
  ]);
});

it('stays bounded where every pattern is frequent, and keeps the commonest', () => {
  const texts = ['abcdefghijkl'.repeat(4), 'lk'];
  expect(
    frequentPatterns(
      texts.map((text) => [...text]),
      0.05,
    ).length,
  ).toBeLessThanOrEqual(12 + 144 + 2 * MAX_PATTERNS);
  const [{ rules }] = clickRules(visitsOf(texts));
  expect([rules.length, nameOf(rules[0])]).toEqual([MAX_RULES, 'l>k']);
});

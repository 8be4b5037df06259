import { expect, it } from '@jest/globals';
import { jaccardDistance, wordSplitter } from './words.js';

it('gives lower-cased words, however their accents are encoded', () => {
  expect(wordSplitter('en')("What's a CAFE\u0301, 3.5?")).toEqual(["what's", 'a', 'café', '3.5']);
});

it('cuts no word of a long text in two', () => {
  expect(wordSplitter('en')('pandas '.repeat(500))).toEqual(Array(500).fill('pandas'));
});

it('compares sets of words', () => {
  expect(jaccardDistance(['a', 'a', 'b'], ['b', 'c', 'c'])).toBe(2 / 3);
  expect(jaccardDistance(['a'], [])).toBe(1);
  expect(jaccardDistance([], [])).toBeNull();
});

import { describe, expect, it } from '@jest/globals';
import { createRandom } from '../stats/random.js';
import { assign, type Assignment, stepsOf } from './assign.js';
import type { Protocol } from './protocol.js';

const protocol: Protocol = {
  conditions: ['ads', 'plain'],
  steps: [
    { consent: 'form' },
    { questionnaire: 'quiz', wave: 'pre' },
    { tasks: ['x', 'y', 'z'], order: 'latin-square', conditions: ['ads'] },
    { tasks: ['a', 'b', 'c', 'd'], order: 'latin-square' },
  ],
};

function enrol(count: number, seed: number): (Assignment & { count: number })[] {
  const random = createRandom(seed);
  const taken = [];
  while (taken.length < count) taken.push({ ...assign(protocol, taken, random), count: 1 });
  return taken;
}

describe('assigning participants', () => {
  it.each([1, 2, 3])('uses every row equally often within every condition (seed %i)', (seed) => {
    const taken = enrol(24, seed);
    const rowsOf = (condition: string, square: number) =>
      taken.flatMap((one) => (one.condition === condition ? one.rows[square] : [])).sort();
    expect(rowsOf('ads', 0).join('')).toBe('001122334455');
    expect(rowsOf('ads', 1).join('')).toBe('000111222333');
    expect(rowsOf('plain', 0).join('')).toBe('000111222333');
  });

  it('fills the place that a drop-out left', () => {
    const taken = enrol(24, 4);
    const [{ condition, rows }] = taken.splice(7, 1);
    expect(assign(protocol, taken, createRandom(5))).toEqual({ condition, rows });
  });

  it('lets nobody foresee the first place', () => {
    const firsts = Array.from({ length: 400 }, (_, seed) => JSON.stringify(enrol(1, seed)));
    expect(new Set(firsts).size).toBe(6 * 4 + 4);
  });

  it('passes over what no longer fits the protocol', () => {
    const taken = [
      { condition: 'gone', rows: [3], count: 9 },
      { condition: 'ads', rows: [], count: 9 },
      ...[0, 1, 2, 17].map((row) => ({ condition: 'plain', rows: [row], count: 1 })),
    ];
    expect(assign(protocol, taken, createRandom(1))).toEqual({ condition: 'plain', rows: [3] });
  });

  it('takes a given condition, if the protocol has it', () => {
    const taken = [{ condition: 'ads', rows: [0, 0], count: 5 }];
    expect(assign(protocol, taken, createRandom(1), 'ads').condition).toBe('ads');
    expect(() => assign(protocol, taken, createRandom(1), 'add')).toThrow('Did you mean "ads"?');
    expect(assign({ conditions: [], steps: [] }, taken, createRandom(1))).toEqual({ condition: null, rows: [] });
  });
});

describe('a visit', () => {
  const tasks = (names: string) => [...names].map((task) => ({ task }));

  it("has its condition's steps after consent, with the tasks in the order of its row", () => {
    expect(stepsOf(protocol, { condition: 'plain', rows: [1] }, createRandom(1))).toEqual([
      { questionnaire: 'quiz', wave: 'pre' },
      ...tasks('bcad'),
    ]);
  });

  it('has every task even if it was assigned under an earlier protocol', () => {
    const steps = stepsOf(protocol, { condition: 'ads', rows: [17] }, createRandom(1));
    expect(new Set(steps.slice(1))).toEqual(new Set(tasks('xyzabcd')));
  });

  it.each([
    ['fixed', 1],
    ['random', 6],
  ] as const)('of three tasks in %s order has %i possible orders', (order, count) => {
    const visitOf = (seed: number) =>
      stepsOf(
        { conditions: [], steps: [{ tasks: [...'abc'], order }] },
        { condition: null, rows: [] },
        createRandom(seed),
      );
    expect(new Set(Array.from({ length: 60 }, (_, seed) => JSON.stringify(visitOf(seed)))).size).toBe(count);
  });
});

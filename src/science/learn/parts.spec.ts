import { describe, expect, it } from '@jest/globals';
import { parseDefinition } from './definition.js';
import { equipmentChanges } from './equipment.js';
import { buildParts } from './parts.js';

/** Eight people do four tasks, on two pages. Only the first two people do the last. */
const candidates = Array.from({ length: 8 }, (_, person) =>
  ['a', 'b', 'c', 'd'].slice(0, person < 2 ? 4 : 3).map((task, turn) => ({
    participant: `p${person}`,
    task,
    attempt: 1,
    disputed: [],
    values: {
      'participant.odd': person % 2,
      'participant.score': person < 6 ? person : 20 * (person - 6),
      'participant.wave': person < 6 ? 1 : 2,
      'task.page': task === 'd' ? null : task === 'c' ? 'shop' : 'news',
      'recording.x': turn === 0 ? null : person + turn,
      'recording.hand': turn === 1 ? 'left' : 'right',
      'recording.won': turn % 2,
    },
  })),
).flat();

const build = (input: object, other = [], rows = candidates) =>
  buildParts(
    parseDefinition({ target: 'participant.odd', features: ['recording.x', 'recording.hand'], ...input }, {}),
    rows,
    {},
    {},
    other,
  );

describe('per', () => {
  it('makes a model for each task, and says why one has none', () => {
    const { parts, skipped } = build({ per: 'task' });
    expect(parts.map(({ name, dataset }) => [name, dataset.rows.length])).toEqual([
      ['b', 8],
      ['c', 8],
    ]);
    expect(skipped).toEqual([
      {
        name: 'a',
        checkpointS: null,
        reason: expect.stringContaining('No row has a value for the feature "recording.x"'),
      },
      { name: 'd', checkpointS: null, reason: expect.stringContaining('too few participants') },
    ]);
  });

  it('groups tasks by an attribute, and names those that lack it', () => {
    const { parts, skipped } = build({ per: 'task.page' });
    expect(parts.map(({ name, dataset }) => [name, dataset.rows.length])).toEqual([
      ['news', 16],
      ['shop', 8],
    ]);
    expect(skipped).toEqual([{ name: 'other tasks', checkpointS: null, reason: expect.stringContaining('"d"') }]);
  });

  it('does not call skipped what `where` leaves out, and fails where no task will do', () => {
    expect(build({ per: 'task', where: { task: 'b' } }).skipped).toEqual([]);
    expect(() => build({ per: 'task', where: { task: 'd' } })).toThrow(/No model can be validated. For "d"/);
  });
});

describe('unit: participant', () => {
  it('takes the mean of the numbers that are there, and the commonest text', () => {
    const { rows } = build({ unit: 'participant' }).parts[0].dataset;
    expect(rows).toHaveLength(8);
    expect(rows[3]).toMatchObject({ participant: 'p3', task: null, values: [(4 + 5) / 2, 'right'], classIndex: 1 });
  });

  it('cuts the mean of a number, and refuses a class that varies within a person', () => {
    const target = { from: 'recording.x', classes: { cut: 5.5, names: ['low', 'high'] } };
    const { rows } = build({ unit: 'participant', target }).parts[0].dataset;
    expect(rows.map(({ classIndex }) => classIndex)).toEqual([0, 0, 0, 0, 1, 1, 1, 1]);
    expect(() => build({ unit: 'participant', target: 'recording.won' })).toThrow('needs one class');
  });
});

describe('a hold-out cohort', () => {
  const holdout = { 'participant.wave': 2 };

  it('takes no part in training, nor in the cuts by which it is classed', () => {
    const target = { from: 'participant.score', classes: 'sd' };
    const [{ dataset, cohort }] = build({ holdout, target, unit: 'participant' }).parts;
    const halfSd = Math.sqrt(35 / 12) / 2;
    expect(dataset.cuts).toEqual([expect.closeTo(2.5 - halfSd, 9), expect.closeTo(2.5 + halfSd, 9)]);
    expect(cohort!.rows).toMatchObject([
      { participant: 'p6', classIndex: 0 },
      { participant: 'p7', classIndex: 2 },
    ]);
  });

  it('leaves out and counts the rows of a class that the model does not have', () => {
    const other = candidates.map((row) => ({
      ...row,
      values: { ...row.values, 'participant.odd': Number(row.participant[1]) },
    }));
    const [{ cohort }] = build({ holdout: { study: 'other' }, where: { task: 'b' } }, other).parts;
    expect([cohort!.rows.length, cohort!.leftOut]).toEqual([2, 6]);
  });

  it.each([
    [{ 'participant.wave': 3 }, /hold-out cohort cannot be used.*It has 1, 2/],
    [{ 'participant.wave': [1, 2] }, /nobody to learn from/],
    [{ 'participant.score': 20 }, /at least two of the model's classes/],
  ])('says why %j will not do', (holdout, why) => {
    expect(() => build({ holdout })).toThrow(why);
  });

  it('of another study has none of its values quoted', () => {
    const other = candidates.map((row) => ({ ...row, task: 'secret' }));
    expect(() => build({ holdout: { study: 'other' }, where: { task: 'b' } }, other)).toThrow(/asked for\.$/);
  });

  it('that lacks a class in one task costs that task only its score there', () => {
    const rows = candidates.filter(({ participant, task }) => participant + task !== 'p7c');
    expect(
      build({ holdout, per: 'task' }, [], rows).parts.map(({ name, cohort }) => [name, cohort?.rows.length]),
    ).toEqual([
      ['b', 2],
      ['c', undefined],
    ]);
  });

  it('has its other screen or sampling rate named, and not a rate that is only measured a little lower', () => {
    const lab = { width: 1920, height: 1080, rateHz: 60 };
    expect(equipmentChanges([lab], [{ ...lab, rateHz: 58.7 }, {}])).toEqual([]);
    expect(equipmentChanges([lab], [{ width: 1280, height: 1024, rateHz: 300 }])).toEqual([
      'The screen is 1280 × 1024 px in the cohort, and was 1920 × 1080 px in training.',
      'The sampling rate is 300 Hz in the cohort, and was 60 Hz in training.',
    ]);
  });
});

it('refuses at the start more rows than a learner can take, counting those that balancing adds', () => {
  const many = Array.from({ length: 800 }, (_, i) => ({
    ...candidates[1],
    participant: `p${i}`,
    values: { ...candidates[1].values, 'participant.odd': Number(i < 100) },
  }));
  expect(build({ learners: ['ml-cart'] }, [], many).parts).toHaveLength(1);
  expect(() => build({ learners: ['ml-cart'], balance: 'smote' }, [], many)).toThrow(
    'has 1400, with those that "smote" adds',
  );
});

it('refuses one cell of text in a measure, which would otherwise become a category', () => {
  const rows = candidates.map((row, i) => ({ ...row, values: { ...row.values, 'recording.x': i === 3 ? 'n.a.' : i } }));
  expect(() => build({}, [], rows)).toThrow('"recording.x" is a number in most rows');
});

// Times agreement over 100,000 labels and over a million, in several designs. Usage: node bench/agreement.js
import { availableParallelism, cpus } from 'node:os';
import { measureAgreement } from '../dist/science/agreement/agreement.js';
import { mean } from '../dist/science/stats/descriptive.js';
import { createRandom } from '../dist/science/stats/random.js';

const LABELS = 100_000;
const REPEATS = 5;
const MOST_TIMES_AS_LONG = 12;
const USUAL = { perItem: 2, annotators: 2, tasks: 12, values: 7 };
const DESIGNS = {
  'two annotators': USUAL,
  'the same, rows shuffled': { ...USUAL, isShuffled: true },
  '3 of 10 annotators an item': { ...USUAL, perItem: 3, annotators: 10 },
  '40 annotators an item': { ...USUAL, perItem: 40, annotators: 40 },
  '5 of 5,000 annotators an item': { ...USUAL, perItem: 5, annotators: 5000 },
  '5,000 tasks': { ...USUAL, tasks: 5000 },
  '5,000 values': { ...USUAL, values: 5000 },
};

/** Through JSON, so that the strings are fresh, as they are from a database or a file. */
function simulate(labels, { perItem, annotators, tasks, values, isShuffled }, random) {
  const ratings = [];
  for (let index = 0; ratings.length < labels; index++) {
    const item = Array.from({ length: 4 }, () => (2 ** 32 + random.int(2 ** 32)).toString(16)).join('');
    const [truth, first] = [random.int(values), random.int(annotators)];
    for (let seat = 0; seat < perItem; seat++) {
      const value = String(random.next() < 0.7 ? truth : random.int(values));
      ratings.push({ item, task: `task ${index % tasks}`, annotator: `coder ${(first + seat) % annotators}`, value });
    }
  }
  return JSON.parse(JSON.stringify(isShuffled ? random.shuffled(ratings) : ratings));
}

function msOf(ratings) {
  const startMs = performance.now();
  const { labels, fleissKappa } = measureAgreement(ratings, { ordered: true });
  const ms = performance.now() - startMs;
  // Two labels both give the truth 0.7² of the time.
  if (labels !== ratings.length || Math.abs(fleissKappa - 0.49) > 0.02) throw new Error(`Kappa was ${fleissKappa}.`);
  return ms;
}

const median = (times) => times.sort((a, b) => a - b)[(times.length - 1) / 2];

const rows = Object.entries(DESIGNS).map(([name, design], seed) => {
  const random = createRandom(seed);
  // Ten different small sets, since the same one again would be found in the processor's cache.
  const sizes = [
    Array.from({ length: 10 }, () => simulate(LABELS, design, random)),
    [simulate(10 * LABELS, design, random)],
  ];
  // The sizes take turns, so that a change in the machine's load falls on both alike.
  const runs = Array.from({ length: REPEATS }, () => sizes.map((sets) => mean(sets.map(msOf))));
  const [small, large] = sizes.map((_, size) => median(runs.map((run) => run[size])));
  if (large / small > MOST_TIMES_AS_LONG) process.exitCode = 1;
  return [
    name,
    {
      'ms for 100,000': Math.round(small),
      'ms for a million': Math.round(large),
      'times as long': Number((large / small).toFixed(1)),
    },
  ];
});
console.log(
  `Every statistic, for ordered values. Medians of ${REPEATS} runs. The aim is ${MOST_TIMES_AS_LONG} times or less.`,
);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
console.table(Object.fromEntries(rows));

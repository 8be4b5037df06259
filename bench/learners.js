// Times the learners beside scikit-learn, one thread each, and then on ten times the rows.
// Usage: PYTHON=/path/to/python npm run bench:learners
import { spawn, spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { LEARNER_NAMES, learnerNamed } from '../dist/science/learn/learners/registry.js';
import { defaultsOf } from '../dist/science/learn/settings.js';
import { indexOfLargest, mean, quantile } from '../dist/science/stats/descriptive.js';
import { createRandom } from '../dist/science/stats/random.js';

const PYTHON = process.env.PYTHON ?? 'python3';
const ONE_THREAD = { OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' };
const HOW_TO_GET_SCIKIT_LEARN = `${PYTHON} cannot import scikit-learn. Install it from conda-forge, and name its Python:
  micromamba create -y -p ~/scikit-learn -c conda-forge scikit-learn
  PYTHON=~/scikit-learn/bin/python npm run bench:learners`;

const REPEATS = 9;
/** A quick fit is repeated until it has taken this long. */
const LEAST_MS = 200;
const CLASSES = 4;
const TELLING_COLUMNS = 10;
const HELD_OUT_ROWS = 2000;
const MOST_ACCURACY_LOST = 0.02;
const MOST_TIMES_AS_LONG = 15;

const SMALL = { rows: 86, columns: 33 };
const LARGE = { rows: 3000, columns: 40 };
const GROWTH = { rows: 1000, columns: 20 };

// `settings` are ours and `options` are scikit-learn's, chosen so that both do the same work.
const LOGISTIC = { learner: 'logistic', settings: { ridge: 1 }, options: { C: 1, max_iter: 1000 } };
const EXHAUSTIVE = { rowsPerSplit: LARGE.rows, minLeafRows: 1, maxDepth: 100 };
const FOREST = { learner: 'forest', settings: EXHAUSTIVE, options: { max_depth: 100 } };
const treeBy = (criterion) => ({
  learner: 'tree',
  settings: { ...EXHAUSTIVE, criterion, pruning: 'none' },
  options: { criterion, max_depth: 100 },
});
const RACES = [
  { ...LOGISTIC, size: SMALL, leastTimesAsFast: 2.5 },
  { ...FOREST, size: SMALL, leastTimesAsFast: 10 },
  { ...LOGISTIC, size: LARGE, leastTimesAsFast: 0.5 },
  { ...treeBy('gini'), size: LARGE, leastTimesAsFast: 1 },
  { ...treeBy('entropy'), size: LARGE, leastTimesAsFast: 1 },
  { ...FOREST, size: LARGE, leastTimesAsFast: 1 },
];

/** Classes that overlap, around centres that differ in only some columns. Every column has an SD of about 1. */
function simulate({ rows, columns }, seed) {
  const random = createRandom(seed);
  const centres = Array.from({ length: CLASSES }, () =>
    Array.from({ length: TELLING_COLUMNS }, () => 0.6 * random.normal()),
  );
  const rowOf = (k) =>
    Array.from({ length: columns }, (_, column) =>
      column < TELLING_COLUMNS ? centres[k][column] + 0.8 * random.normal() : random.normal(),
    );
  const tableOf = (length) => {
    const classes = random.shuffled(Array.from({ length }, (_, row) => row % CLASSES));
    return { classes, rows: classes.map(rowOf) };
  };
  return { training: tableOf(rows), heldOut: tableOf(HELD_OUT_ROWS) };
}

function trainingSetOf({ rows, classes }) {
  return {
    inputs: { rowCount: rows.length, columnCount: rows[0].length, values: Float64Array.from(rows.flat()) },
    featureNames: rows[0].map((_, column) => `x${column}`),
    classCount: CLASSES,
    classOfRow: Int32Array.from(classes),
    weights: new Float64Array(rows.length).fill(1),
    participantOfRow: Int32Array.from(rows.keys()),
    recordingOfRow: Int32Array.from(rows.keys()),
  };
}

/** Processor time, which other programs disturb less than the clock. It counts the garbage collector's threads too. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function measure({ learner: name, settings, training, heldOut, seed }) {
  const learner = learnerNamed(name);
  const [trainingSet, allSettings] = [trainingSetOf(training), { ...defaultsOf(learner.settings), ...settings }];
  let state;
  let fits = 0;
  const startMs = cpuMs();
  for (; cpuMs() - startMs < LEAST_MS; fits++) state = learner.fit(trainingSet, createRandom(seed), allSettings);
  const ms = (cpuMs() - startMs) / fits;

  const probabilities = learner.predict(state, trainingSetOf(heldOut).inputs);
  const classOf = (row) => indexOfLargest(probabilities.subarray(row * CLASSES, (row + 1) * CLASSES));
  return { ms, accuracy: mean(heldOut.classes.map((k, row) => Number(classOf(row) === k))) };
}

async function startScikitLearn() {
  const child = spawn(PYTHON, [fileURLToPath(new URL('learners.py', import.meta.url))], {
    env: { ...process.env, ...ONE_THREAD },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const nextAnswer = async () => {
    const { done, value } = await lines.next();
    if (done) throw new Error('scikit-learn stopped without an answer.');
    return JSON.parse(value);
  };
  return {
    ...(await nextAnswer()),
    measure(job) {
      child.stdin.write(`${JSON.stringify({ ...job, leastMs: LEAST_MS })}\n`);
      return nextAnswer();
    },
    stop: () => child.stdin.end(),
  };
}

/**
 * Each side's median time and mean accuracy, over one data set for each seed, after a first that warms it up. The sides
 * take turns, so that a change in the machine's load falls on all alike.
 */
async function inTurns(sides) {
  const results = sides.map(() => []);
  for (let seed = 0; seed <= REPEATS; seed++) {
    for (const [index, side] of sides.entries()) results[index].push(await side(seed));
  }
  return results.map(([, ...runs]) => {
    const times = runs.map(({ ms }) => ms);
    return { ms: quantile(times, 0.5), accuracy: mean(runs.map(({ accuracy }) => accuracy)) };
  });
}

const rounded = (value) => Number(value.toPrecision(3));
const count = (value) => value.toLocaleString('en');

function verdict(isMet) {
  if (!isMet) process.exitCode = 1;
  return isMet ? 'met' : 'MISSED';
}

async function race({ size, leastTimesAsFast, ...entry }, scikitLearn) {
  const jobOf = (seed) => ({ ...entry, ...simulate(size, seed), seed });
  const [ours, theirs] = await inTurns([(seed) => measure(jobOf(seed)), (seed) => scikitLearn.measure(jobOf(seed))]);
  const name = [entry.learner, entry.settings.criterion, `${count(size.rows)} × ${size.columns}`];
  return [
    name.filter(Boolean).join(', '),
    {
      ms: rounded(ours.ms),
      'their ms': rounded(theirs.ms),
      accuracy: rounded(ours.accuracy),
      'their accuracy': rounded(theirs.accuracy),
      'times as fast': rounded(theirs.ms / ours.ms),
      aim: leastTimesAsFast,
      verdict: verdict(
        theirs.ms / ours.ms >= leastTimesAsFast && theirs.accuracy - ours.accuracy <= MOST_ACCURACY_LOST,
      ),
    },
  ];
}

async function growthOf(learner) {
  const [small, large] = await inTurns(
    [GROWTH.rows, 10 * GROWTH.rows].map(
      (rows) => (seed) => measure({ learner, ...simulate({ ...GROWTH, rows }, seed), seed }),
    ),
  );
  return {
    [`ms for ${count(GROWTH.rows)}`]: rounded(small.ms),
    [`ms for ${count(10 * GROWTH.rows)}`]: rounded(large.ms),
    'times as long': rounded(large.ms / small.ms),
    verdict: verdict(large.ms / small.ms <= MOST_TIMES_AS_LONG),
  };
}

if (spawnSync(PYTHON, ['-c', 'import sklearn']).status !== 0) {
  console.error(HOW_TO_GET_SCIKIT_LEARN);
  process.exit(1);
}
const scikitLearn = await startScikitLearn();
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
console.log(`Processor time for one fit to ${CLASSES} simulated classes. Medians over ${REPEATS} data sets.`);

console.log(
  `\nBeside scikit-learn ${scikitLearn.version}. Held-out accuracy may be ${MOST_ACCURACY_LOST} lower at most.`,
);
const races = [];
for (const entry of RACES) races.push(await race(entry, scikitLearn));
scikitLearn.stop();
console.table(Object.fromEntries(races));

console.log(
  `\nTen times the rows, of ${GROWTH.columns} columns, with default settings. The aim is ${MOST_TIMES_AS_LONG} times or less.`,
);
const growths = {};
const limits = [];
for (const name of LEARNER_NAMES) {
  const { maxRows } = learnerNamed(name);
  if (maxRows) limits.push(`${name} takes at most ${count(maxRows)} rows.`);
  else growths[name] = await growthOf(name);
}
console.table(growths);
console.log(limits.join('\n'));

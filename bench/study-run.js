// Times `sightline run` from start to finish: PostgreSQL, server, uploads, features, analyses and results.
// Usage: npm run bench [-- STUDY_FOLDER]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

const REPEATS = 3;
const study = process.argv[2] ?? join(process.env.SIGHTLINE_DATA ?? '../shared/data', 'studies/sat-reading');
const scratch = mkdtempSync(join(tmpdir(), 'sightline-bench-'));

function secondsOf(...args) {
  const startMs = performance.now();
  execFileSync(process.execPath, ['dist/main.js', 'run', ...args, '--out', join(scratch, 'out')], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  return (performance.now() - startMs) / 1000;
}

try {
  writeFileSync(join(scratch, 'study.yaml'), 'name: Empty\n');
  const cases = {
    'an empty study (start-up alone)': [scratch],
    'the study, with no permutations': [study, '--permutations', '0'],
    'the study': [study],
  };
  // The cases take turns, so that a change in the machine's load falls on all alike.
  const rounds = Array.from({ length: REPEATS }, () => Object.values(cases).map((args) => secondsOf(...args)));
  const times = Object.keys(cases).map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a - b));
  const median = (sorted) => sorted[(REPEATS - 1) / 2];

  const { counts } = JSON.parse(readFileSync(join(scratch, 'out/results.json'), 'utf8'));
  console.log(`${study}: ${counts.recordings} recordings, ${counts.fixations} fixations`);
  console.log(
    `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}, ${REPEATS} runs each`,
  );
  const rows = Object.keys(cases).map((name, index) => [
    name,
    {
      'median (s)': Number(median(times[index]).toFixed(1)),
      'slowest (s)': Number(times[index].at(-1).toFixed(1)),
      'times start-up': Number((median(times[index]) / median(times[0])).toFixed(1)),
    },
  ]);
  console.table(Object.fromEntries(rows));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

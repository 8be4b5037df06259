// Runs the published search-role procedure as one analysis, on simulated data of its size, and times all of the command.
// Usage: npm run bench:roles
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRandom } from '../dist/science/stats/random.js';

const WEKA_MINUTES = 27;
const MOST_MINUTES = 7;
const [PEOPLE, TASKS, FEATURES] = [48, 2, 33];
const ROLES = ['developing', 'power', 'visual', 'distracted'];

const STUDY = `
name: Simulated searchers
simulated: true
consent: { obtainedElsewhere: Simulated }
participants: participants.csv
recordings: recordings.csv
analyses:
  role:
    target: participant.role
    features: [recording.x*]
    select: genetic
    learners: [naive-bayes, tree, forest, svm, mlp]
    permutations: 0
`;

/** Two features go with each role, and each feature shares some of its noise with the one before. */
function simulatedTables() {
  const random = createRandom(1);
  const people = Array.from({ length: PEOPLE }, (_, person) => person);
  const names = Array.from({ length: FEATURES }, (_, feature) => `x${feature}`);
  const recordings = people.flatMap((person) =>
    Array.from({ length: TASKS }, (_, task) => {
      let noise = random.normal();
      const values = names.map((_, feature) => {
        noise = 0.6 * noise + 0.8 * random.normal();
        return noise + (feature % 4 === 0 && feature < 32 && (feature / 4) % 4 === person % 4 ? 1.2 : 0);
      });
      return [`p${person}`, `t${task}`, ...values].join();
    }),
  );
  return {
    'participants.csv': ['participant,role', ...people.map((person) => `p${person},${ROLES[person % 4]}`)].join('\n'),
    'recordings.csv': [`participant,task,${names.join()}`, ...recordings].join('\n'),
  };
}

const folder = mkdtempSync(join(tmpdir(), 'sightline-bench-'));
try {
  for (const [name, text] of Object.entries({ 'study.yaml': STUDY, ...simulatedTables() })) {
    writeFileSync(join(folder, name), text);
  }
  const printCpuTime = `data:text/javascript,process.on('exit', () => console.log(JSON.stringify(process.cpuUsage())))`;
  const command = ['--import', printCpuTime, 'dist/main.js', 'run', folder, '--out', join(folder, 'out')];
  const startMs = performance.now();
  const output = execFileSync(process.execPath, command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  const wallMinutes = (performance.now() - startMs) / 60_000;
  const { user, system } = JSON.parse(output.trim().split('\n').at(-1));
  const cpuMinutes = (user + system) / 60e6;

  const { role } = JSON.parse(readFileSync(join(folder, 'out/results.json'), 'utf8')).analyses;
  const innerFolds = role.findings.featureUse[0].votesPossible / role.folds;
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
  console.log(
    `${role.rows} simulated rows, ${role.features.length} features, ${role.perClass.length} classes, ` +
      `${role.folds} × ${innerFolds} folds, ${role.comparison.learners.length} learners: AUC ${role.auc.value.toFixed(2)}`,
  );
  console.table({
    'sightline run': {
      'on the clock (min)': Number(wallMinutes.toFixed(2)),
      'of one core (min)': Number(cpuMinutes.toFixed(2)),
      'at most': MOST_MINUTES,
      [`share of Weka's ${WEKA_MINUTES}`]: Number((cpuMinutes / WEKA_MINUTES).toFixed(3)),
    },
  });
  if (cpuMinutes > MOST_MINUTES) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}

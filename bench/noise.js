// Every way of balancing and selecting, with its default settings, on simulated studies in which there is nothing to find.
// Usage: npm run bench:noise [-- STUDIES]
import { BALANCES } from '../dist/science/learn/balance.js';
import { compareLearners } from '../dist/science/learn/comparison.js';
import { validateFold } from '../dist/science/learn/fold-result.js';
import { parseProcedure } from '../dist/science/learn/procedure-definition.js';
import { planRound, TRUE_LABELS } from '../dist/science/learn/round.js';
import { SELECTORS } from '../dist/science/learn/select/registry.js';
import { finish } from '../dist/science/learn/work.js';
import { mean } from '../dist/science/stats/descriptive.js';
import { createRandom } from '../dist/science/stats/random.js';

const STUDIES = Number(process.argv[2] ?? 30);
const [PARTICIPANTS, IN_RARE_CLASS, FEATURES] = [79, 20, 12];
const LEARNERS = ['knn', 'forest', 'logistic'];

function noise(seed) {
  const random = createRandom(seed);
  const people = Int32Array.from({ length: PARTICIPANTS }, (_, person) => person);
  return {
    columns: Array.from({ length: FEATURES }, (_, i) => ({
      name: `x${i}`,
      numbers: Float64Array.from(people, random.normal),
    })),
    classCount: 2,
    classOfRow: people.map((person) => Number(person < IN_RARE_CLASS)),
    participantOfRow: people,
  };
}

function balancedAccuracies(seed, balance, select) {
  const procedure = parseProcedure({ learners: LEARNERS, balance, select, seed });
  const round = planRound(noise(seed), seed, TRUE_LABELS);
  const results = round.folds.map((_, fold) => finish(validateFold(round, fold, procedure)));
  return compareLearners(round, results, procedure).learners.map(({ balancedAccuracy }) => balancedAccuracy.value);
}

const table = {};
for (const select of ['none', ...Object.keys(SELECTORS)]) {
  for (const balance of Object.keys(BALANCES)) {
    const studies = Array.from({ length: STUDIES }, (_, seed) => balancedAccuracies(seed, balance, select));
    const means = LEARNERS.map((_, learner) => mean(studies.map((scores) => scores[learner])));
    table[`${select}, ${balance}`] = Object.fromEntries(LEARNERS.map((name, i) => [name, Number(means[i].toFixed(3))]));
    if (means.some((score) => score < 0.45 || score > 0.55)) process.exitCode = 1;
  }
}
console.log(`Mean balanced accuracy over ${STUDIES} studies, by selection and balance. It should be 0.45 to 0.55.`);
console.table(table);

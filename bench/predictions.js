// The rate of authenticated predictions from 300 fixations, against that of GET /health, on one server.
// Usage: npm run bench:predictions [-- LEARNER]
import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import autocannon from 'autocannon';
import { readManifest } from '../dist/cli/study-folder/manifest.js';
import { runStudy } from '../dist/cli/study-folder/run-study.js';
import { simulateStudy } from '../dist/science/simulation/simulate-study.js';
import { createRandom } from '../dist/science/stats/random.js';
import { withServer } from './support/server.js';

const [FIXATIONS, ROUNDS, SECONDS, LEAST_RATIO] = [300, 3, 3, 0.1];
const learner = process.argv[2] ?? 'logistic';

async function trainedClient(api, folder) {
  for (const [name, text] of Object.entries(simulateStudy(1))) writeFileSync(join(folder, name), text);
  const manifest = await readManifest(folder);
  const analysis = { ...manifest.analyses.get('expertise'), features: ['gaze'], learners: [learner] };
  manifest.analyses = new Map([['expertise', analysis]]);
  const studyId = await runStudy(api, { manifest, outDir: join(folder, 'out'), permutations: 0 });
  const { key } = await api.send('POST', `studies/${studyId}/clients`, { name: 'Bench' });
  return { key, url: `${api.url}/api/v1/studies/${studyId}/analyses/expertise/predictions` };
}

function simulatedFixations() {
  const random = createRandom(1);
  return Array.from({ length: FIXATIONS }, (_, i) => ({
    x: random.int(19200) / 10,
    y: random.int(10800) / 10,
    startMs: 400 * i,
    endMs: 400 * i + 100 + random.int(250),
  }));
}

async function rateOf(request, connections) {
  const result = await autocannon({ ...request, connections, duration: SECONDS });
  if (result.non2xx + result.errors > 0 || result['2xx'] === 0) throw new Error(`Requests to ${request.url} failed.`);
  return result['2xx'] / result.duration;
}

await withServer(async ({ api, folder }) => {
  const client = await trainedClient(api, folder);
  const health = { url: `${api.url}/health` };
  const predictionFrom = (input) => ({
    url: client.url,
    method: 'POST',
    headers: { authorization: `Bearer ${client.key}`, 'content-type': 'application/json' },
    body: JSON.stringify(input),
  });
  const fixations = simulatedFixations();
  const columns = Object.keys(fixations[0]).map((key) => [key, fixations.map((fixation) => fixation[key])]);
  const forms = {
    fixationColumns: predictionFrom({ fixationColumns: Object.fromEntries(columns) }),
    fixations: predictionFrom({ fixations }),
  };

  const table = {};
  for (const request of [health, ...Object.values(forms)]) await rateOf(request, 32);
  for (const [form, prediction] of Object.entries(forms)) {
    for (const connections of [1, 10, 50]) {
      // The two take turns, so that a change in the machine's load falls on both alike.
      const rounds = [];
      while (rounds.length < ROUNDS)
        rounds.push([await rateOf(health, connections), await rateOf(prediction, connections)]);
      const [ofHealth, ofPrediction] = rounds.sort((a, b) => a[1] / a[0] - b[1] / b[0])[(ROUNDS - 1) / 2];
      table[`${form}, ${connections} at once`] = {
        'health (per s)': Math.round(ofHealth),
        'predictions (per s)': Math.round(ofPrediction),
        ratio: Number((ofPrediction / ofHealth).toFixed(3)),
        'at least': form === 'fixationColumns' ? LEAST_RATIO : null,
      };
      if (form === 'fixationColumns' && ofPrediction / ofHealth < LEAST_RATIO) process.exitCode = 1;
    }
  }
  console.log(
    `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}, ${learner}, median of ${ROUNDS}`,
  );
  console.table(table);
});

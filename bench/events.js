// Times 100,000 simulated browser events and a million, from upload to stored features, and reads the worker's peak memory.
// Usage: npm run bench:events (Linux)
import { openAsBlob, createWriteStream, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createRandom } from '../dist/science/stats/random.js';
import { withServer } from './support/server.js';

const [PEOPLE, EVENTS_PER_RECORDING, REPEATS] = [50, 1000, 3];
const [MOST_TIMES_AS_LONG, MOST_MB] = [12, 500];
const WORDS = ['why', 'do', 'bees', 'make', 'honey', 'tides', 'moon', 'big', 'old', 'castle', 'how', 'fly'];

function* simulatedEvents(count) {
  const random = createRandom(1);
  yield 'participant,task,time,type,x,y,url,key\n';
  for (let recording = 0; recording < count / EVENTS_PER_RECORDING; recording++) {
    const lines = Array.from({ length: EVENTS_PER_RECORDING }, (_, i) => {
      const start = `p${recording % PEOPLE},t${Math.floor(recording / PEOPLE)},${i * 100 + random.int(90)}`;
      const query = random.shuffled(WORDS).slice(0, 3).join('+');
      if (i % 200 === 0) return `${start},pageview,,,https://www.google.com/search?q=${query},`;
      if (i % 50 === 0) return `${start},pageview,,,https://example.org/${random.int(20)},`;
      if (i % 200 > 180) return `${start},key,,,,character`;
      return `${start},${i % 50 === 49 ? 'click' : 'mousemove'},${random.int(1920)},${random.int(1080)},,`;
    });
    yield `${lines.join('\n')}\n`;
  }
}

async function secondsFor(api, file) {
  const { id } = await api.send('POST', 'studies', { name: 'Simulated searchers', language: 'en', simulated: true });
  const consent = { obtainedElsewhere: 'Simulated' };
  for (let person = 0; person < PEOPLE; person++)
    await api.send('POST', `studies/${id}/participants`, { code: `p${person}`, consent });
  const form = new FormData();
  form.set('holds', 'events');
  form.set('file', await openAsBlob(file), 'events.csv');
  const startMs = performance.now();
  for (const [path, body] of [['imports', form], ['extractions']]) {
    const { job } = await api.send('POST', `studies/${id}/${path}?waitS=300`, body);
    if (job.status !== 'succeeded') throw new Error(`The job is ${job.status}.`);
  }
  return (performance.now() - startMs) / 1000;
}

/** Each size has a server of its own, which a small study has warmed up. */
function measure(count, ownWorker = true) {
  return withServer(
    async ({ api, folder, workerPid }) => {
      const [small, file] = ['small.csv', 'events.csv'].map((name) => join(folder, name));
      await pipeline(simulatedEvents(10_000), createWriteStream(small));
      await pipeline(simulatedEvents(count), createWriteStream(file));
      await secondsFor(api, small);
      const seconds = await secondsFor(api, file);
      return {
        seconds,
        peakMb: Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${workerPid}/status`, 'utf8'))[1]) / 1000,
      };
    },
    { ownWorker },
  );
}

const rounds = [];
while (rounds.length < REPEATS) rounds.push([await measure(100_000), await measure(1_000_000)]);
const [small, large] = [0, 1].map((size) => ({
  seconds: rounds.map((round) => round[size].seconds).sort((a, b) => a - b)[(REPEATS - 1) / 2],
  peakMb: Math.max(...rounds.map((round) => round[size].peakMb)),
}));
const shown = ({ seconds, peakMb }) => ({
  'median (s)': Number(seconds.toFixed(2)),
  'times as long': Number((seconds / small.seconds).toFixed(1)),
  'peak (MB)': Math.round(peakMb),
});
console.log(
  `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}, ${REPEATS} runs each`,
);
console.table({
  '100,000 events': shown(small),
  'a million': shown(large),
  'a million, with the API in the same process': shown(await measure(1_000_000, false)),
});
console.log(`The aim is ${MOST_TIMES_AS_LONG} times or less, with the worker under ${MOST_MB} MB.`);
if (large.seconds / small.seconds > MOST_TIMES_AS_LONG || large.peakMb >= MOST_MB) process.exitCode = 1;

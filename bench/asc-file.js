// Times a simulated 1,000 Hz EyeLink file through `sightline inspect`, and from its upload to stored features, against a
// bare node:readline pass over the same file. Usage: npm run bench:asc [-- MINUTES]
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, createReadStream, createWriteStream, mkdtempSync, openAsBlob, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { ApiClient } from '../dist/cli/api-client.js';
import { simulateAsc } from '../dist/science/simulation/simulate-asc.js';

const REPEATS = 3;
const ADMIN_KEY = 'only-for-this-throw-away-server';
const SCREEN = { width: 1920, height: 1080, widthMm: 530, heightMm: 300, distanceMm: 650 };
const PRINT_PEAK = `--import=data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))`;

const run = promisify(execFile);
const minutes = Number(process.argv[2] ?? 30);
const scratch = mkdtempSync(join(tmpdir(), 'sightline-bench-'));
const SHORT_FILE = join(scratch, 'short.asc');
// As root, PostgreSQL runs as nobody.
chmodSync(scratch, 0o755);

async function secondsOf(work) {
  const startMs = performance.now();
  await work();
  return (performance.now() - startMs) / 1000;
}

/** The pass alone, in a process that is running already, while `inspect` pays for its own start. */
async function readLines(file) {
  const lines = createInterface({ input: createReadStream(file), crlfDelay: Infinity }).on('line', () => {});
  return { seconds: await secondsOf(() => once(lines, 'close')) };
}

async function inspect(file, samples) {
  let output;
  const seconds = await secondsOf(async () => {
    output = await run(process.execPath, [PRINT_PEAK, 'dist/main.js', 'inspect', file, '--json']);
  });
  if (JSON.parse(output.stdout).samples !== samples) throw new Error(`inspect miscounted: ${output.stdout}`);
  return { seconds, peakMb: Number(output.stderr) / 1024 };
}

async function importAndExtract(api, file, task) {
  const body = new FormData();
  body.set('constants', JSON.stringify({ participant: '1', task }));
  body.set('file', await openAsBlob(file), 'simulated.asc');
  const { id } = await api.send('POST', 'studies/bench/imports?waitS=300', body);
  const { job } = await api.send('POST', 'studies/bench/extractions?waitS=300');
  if (job.status !== 'succeeded') throw new Error('The features were not stored in time.');
  return id;
}

/** On a new server each time. Its worker threads start with their first job, which is a short file unless `isFirstJob`. */
async function upload(file, samples, { gazeSettings = {}, isFirstJob = false } = {}) {
  const dataDir = join(mkdtempSync(join(scratch, 'server-')), 'data');
  chmodSync(join(dataDir, '..'), 0o755);
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, PORT: '0', DATA_DIR: dataDir, ADMIN_KEY };
  const server = spawn(process.execPath, [join(process.cwd(), 'dist/main.js'), 'serve'], {
    env,
    cwd: scratch,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const api = new ApiClient(await addressOf(server), ADMIN_KEY);
    await api.send('POST', 'studies', { id: 'bench', name: 'Bench', simulated: true, screen: SCREEN });
    await api.send('POST', 'studies/bench/participants', { code: '1', consent: { obtainedElsewhere: 'Simulated' } });
    await api.send('PUT', 'studies/bench/gaze-settings', gazeSettings);
    if (!isFirstJob)
      await api.send('DELETE', `studies/bench/imports/${await importAndExtract(api, SHORT_FILE, 'short')}`);

    const postmaster = readFileSync(join(dataDir, 'postgres/data/postmaster.pid'), 'utf8').split('\n')[0];
    const memory = watchMemory([String(server.pid), postmaster]);
    const seconds = await secondsOf(() => importAndExtract(api, file, 'view'));
    const peakMb = memory.stop();
    const counts = await api.send('GET', 'studies/bench/counts');
    if (counts.samples !== samples || counts.fixations === 0) throw new Error(`It stored ${JSON.stringify(counts)}.`);
    return { seconds, peakMb };
  } finally {
    server.kill();
    await once(server, 'close');
    rmSync(dataDir, { recursive: true, force: true });
  }
}

async function addressOf(server) {
  for await (const line of createInterface({ input: server.stdout })) {
    const address = /listening on (http:[^,]+),/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error('The server did not start.');
}

/** The most that any of these processes, or of their children, has held. */
function watchMemory(pids) {
  let peakKb = 0;
  const timer = setInterval(async () => {
    const { stdout } = await run('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
    for (const [pid, parent, kb] of stdout.split('\n').map((line) => line.trim().split(/\s+/))) {
      if (pids.includes(pid) || pids.includes(parent)) peakKb = Math.max(peakKb, Number(kb));
    }
  }, 250);
  return {
    stop() {
      clearInterval(timer);
      return peakKb / 1024;
    },
  };
}

const CASES = {
  'readline pass': readLines,
  inspect,
  'upload to features': (file, samples) => upload(file, samples),
  'the same, with I-VT': (file, samples) => upload(file, samples, { gazeSettings: { fixations: 'ivt' } }),
  "the same, as a server's first job": (file, samples) => upload(file, samples, { isFirstJob: true }),
};

async function measure(lengthMinutes) {
  const file = join(scratch, 'simulated.asc');
  await pipeline(simulateAsc({ minutes: lengthMinutes, rateHz: 1000, seed: 1 }), createWriteStream(file));
  const results = Object.values(CASES).map(() => []);
  // The cases take turns, so that a change in the machine's load falls on all alike.
  for (let round = 0; round < REPEATS; round++) {
    for (const [index, take] of Object.values(CASES).entries())
      results[index].push(await take(file, lengthMinutes * 60_000));
  }
  return results.map((runs) => ({
    seconds: runs.map(({ seconds }) => seconds).sort((a, b) => a - b)[(REPEATS - 1) / 2],
    peakMb: Math.max(...runs.map(({ peakMb }) => peakMb)),
  }));
}

try {
  await pipeline(simulateAsc({ minutes: 0.1, rateHz: 1000, seed: 2 }), createWriteStream(SHORT_FILE));
  const [small, large] = [await measure(minutes), await measure(10 * minutes)];
  const rounded = (value, digits) => (Number.isNaN(value) ? '' : Number(value.toFixed(digits)));
  console.log(`${minutes} minutes at 1,000 Hz, and ten times that. Medians of ${REPEATS} runs.`);
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
  const rows = Object.keys(CASES).map((name, index) => [
    name,
    {
      seconds: rounded(small[index].seconds, 2),
      'times the pass': rounded(small[index].seconds / small[0].seconds, 1),
      'peak MB': rounded(small[index].peakMb, 0),
      'times as long at 10×': rounded(large[index].seconds / small[index].seconds, 1),
      'peak MB at 10×': rounded(large[index].peakMb, 0),
    },
  ]);
  console.table(Object.fromEntries(rows));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

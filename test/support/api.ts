import { expect } from '@jest/globals';
import Papa from 'papaparse';
import pg from 'pg';
import request from 'supertest';

/** The API as the holder of a key sees it. Paths are relative to `base`. */
export function apiFor(key, base = '/api/v1', url = process.env.TEST_URL) {
  const authorised = (call) => (key ? call.auth(key, { type: 'bearer' }) : call);
  const send = (method, path, body?) => authorised(request(url)[method](base + path)).send(body);
  return {
    key,
    url,
    send,
    get: (path) => send('get', path),
    post: (path, body?) => send('post', path, body),
    put: (path, body?) => send('put', path, body),
    patch: (path, body?) => send('patch', path, body),
    delete: (path) => send('delete', path),
    at: (otherBase) => apiFor(key, otherBase, url),
    in: (studyId) => apiFor(key, `/api/v1/studies/${studyId}`, url),
    graphql: (query, variables?) => authorised(request(url).post('/graphql')).send({ query, variables }),
    upload(holds, file, { fileName = `${holds}.csv`, ...fields } = {}, query = '') {
      const call = authorised(request(url).post(`${base}/imports${query}`)).attach('file', Buffer.from(file), fileName);
      for (const [name, value] of Object.entries({ holds, ...fields })) {
        call.field(name, typeof value === 'string' ? value : JSON.stringify(value));
      }
      return call;
    },
  };
}

export const admin = () => apiFor(process.env.TEST_ADMIN_KEY);

/** The body of a call that must succeed. */
export async function ok(call) {
  const { status, body, text } = await call;
  if (status >= 300 || body.errors) throw new Error(`The call failed with ${status}: ${text}`);
  return body.data ?? body;
}

export async function expectProblem(call, status, code, detail: string | RegExp = '') {
  const response = await call;
  expect(response.body).toMatchObject({ status, code, detail: expect.stringMatching(detail) });
  expect([response.status, response.type]).toEqual([status, 'application/problem+json']);
  return response.body;
}

export function parseCsv(text) {
  return Papa.parse(text, { header: true, skipEmptyLines: true }).data;
}

export async function csvOf(call) {
  return parseCsv((await call.expect(200)).text);
}

export async function sql(text, values = [], url = process.env.TEST_DATABASE_URL) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

export async function eventually(read, isDone, pauseMs = 50) {
  for (const deadlineMs = Date.now() + 100_000; ;) {
    const value = await read();
    if (isDone(value)) return value;
    if (Date.now() > deadlineMs) throw new Error(`It never came about: ${JSON.stringify(value)}`);
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

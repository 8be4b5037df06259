import { rmSync } from 'node:fs';

export default async function stopServer() {
  const { status, stderr } = await globalThis.server.stop();
  rmSync(process.env.TEST_SCRATCH, { recursive: true, force: true });
  // The server logs only what it did not expect.
  if (status !== 0 || stderr) throw new Error(`The server ended with status ${status}, and logged:\n${stderr}`);
}

import { spawnSync } from 'node:child_process';
import { describe } from '@jest/globals';
import { BufferTarget, EncodedPacket, EncodedVideoPacketSource, Output, WebMOutputFormat } from 'mediabunny';

const hasFfmpeg = spawnSync('ffmpeg', ['-version']).status === 0;

/** Skips, and says so, on a machine with no ffmpeg. CI must have one. */
export function describeWithFfmpeg(name, tests) {
  if (hasFfmpeg) return describe(name, tests);
  if (process.env.CI) throw new Error('ffmpeg is not installed.');
  process.stderr.write('Skipping the tests of converting video, since ffmpeg is not installed.\n');
  describe.skip(name, tests);
}

/** A WebM of ten frames a second, each of these bytes. It has the container of a video, and no pictures. */
export async function webmOf(frames, content, tags = {}) {
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const source = new EncodedVideoPacketSource('vp8');
  output.addVideoTrack(source, { frameRate: 10 });
  output.setMetadataTags(tags);
  await output.start();
  // A first bit of 0 marks a key frame.
  const data = new Uint8Array(Buffer.concat([Buffer.of(0), Buffer.from(content)]));
  for (let frame = 0; frame < frames; frame++) {
    await source.add(new EncodedPacket(data, 'key', frame / 10, 0.1), {
      decoderConfig: { codec: 'vp8', codedWidth: 64, codedHeight: 48 },
    });
  }
  await output.finalize();
  return Buffer.from(output.target.buffer);
}

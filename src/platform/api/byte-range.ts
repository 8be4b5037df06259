import { Readable } from 'node:stream';
import { createParamDecorator, type ExecutionContext, StreamableFile } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import parseRange from 'range-parser';
import { Problem } from '../errors/problem.js';

export interface Seekable {
  mediaType: string;
  sizeBytes: number;
  /** From one byte to another, both included. */
  read(first: number, last: number): AsyncIterable<Uint8Array>;
}

/** Answers with a file, or with the one range of it that the request asks for. */
export type SendRange = (file: Seekable) => StreamableFile;

export const CurrentRange = createParamDecorator((_: unknown, context: ExecutionContext): SendRange => {
  const reply = context.switchToHttp().getResponse<FastifyReply>();
  return (file) => {
    const { mediaType, sizeBytes } = file;
    const ranges = parseRange(sizeBytes, reply.request.headers.range ?? '', { combine: true });
    if (ranges === -1) {
      void reply.header('content-range', `bytes */${sizeBytes}`);
      throw new Problem('range-not-satisfiable', `The file has ${sizeBytes} bytes.`);
    }
    const range = ranges !== -2 && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
    const { start, end } = range ?? { start: 0, end: sizeBytes - 1 };
    void reply.header('accept-ranges', 'bytes');
    if (range) void reply.status(206).header('content-range', `bytes ${start}-${end}/${sizeBytes}`);
    return new StreamableFile(Readable.from(file.read(start, end), { objectMode: false }), {
      type: mediaType,
      length: end - start + 1,
    });
  };
});

import type { MultipartFile } from '@fastify/multipart';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { refuseInput, requireStorable, validateInput } from '../../platform/api/validate-input.js';
import { Problem } from '../../platform/errors/problem.js';
import { ImportForm } from './imports.dto.js';

const MAX_UPLOAD_BYTES = 2 * 2 ** 30;
const MAX_FILE_NAME_LENGTH = 1000;

/** A form's fields are text, so these are written as JSON. */
const JSON_FIELDS = ['columns', 'constants', 'consent', 'values', 'ordered'];

export interface ReceivedForm<Stored> {
  file: Stored;
  fileName: string;
  fields: ImportForm;
}

/** Hands its one file to `store` as it streams in. The fields may come before the file or after it. */
export type UploadForm = <Stored>(
  store: (bytes: AsyncIterable<Buffer>) => Promise<Stored>,
) => Promise<ReceivedForm<Stored>>;

export const CurrentUpload = createParamDecorator((_: unknown, context: ExecutionContext): UploadForm => {
  const request = context.switchToHttp().getRequest<FastifyRequest>();
  if (!request.isMultipart()) {
    throw new Problem('unsupported-media-type', 'Send the file as multipart/form-data, as with: curl -F file=@NAME');
  }
  if (Number(request.headers['content-length']) > MAX_UPLOAD_BYTES) refuseSize();

  return async <Stored>(store: (bytes: AsyncIterable<Buffer>) => Promise<Stored>) => {
    const fields = new Map<string, unknown>();
    let upload: { file: Stored; fileName: string } | undefined;
    const limits = { fileSize: MAX_UPLOAD_BYTES, files: 1, fields: 32 };
    for await (const part of orMalformed(request.parts({ limits, preservePath: true }))) {
      if (part.type === 'file') upload = { fileName: nameOf(part), file: await store(bytesOf(part)) };
      else if (fields.has(part.fieldname)) refuseInput(part.fieldname, 'is given twice.');
      else if (part.valueTruncated) refuseInput(part.fieldname, 'is too long.');
      else fields.set(part.fieldname, parseField(part.fieldname, part.value));
    }
    if (!upload) refuseInput('file', 'is needed, as with: curl -F file=@NAME');
    return { ...upload, fields: validateInput(ImportForm, Object.fromEntries(fields)) };
  };
});

async function* bytesOf({ file }: MultipartFile): AsyncGenerator<Buffer> {
  yield* orMalformed<Buffer>(file);
  if (file.truncated) refuseSize();
}

/** The parser's errors carry no status, and a broken or cut-off form is the sender's fault. */
async function* orMalformed<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch (error) {
    throw new Problem('invalid-input', `The form cannot be read: ${(error as Error).message}.`);
  }
}

function nameOf({ filename = '' }: MultipartFile): string {
  requireStorable(filename, 'file');
  return filename.slice(0, MAX_FILE_NAME_LENGTH).toWellFormed() || 'upload';
}

function parseField(name: string, value: unknown): unknown {
  if (value === '') return undefined;
  if (typeof value !== 'string' || !JSON_FIELDS.includes(name)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return refuseInput(name, 'must be written as JSON.');
  }
}

function refuseSize(): never {
  throw new Problem(
    'limit-exceeded',
    `A file may have at most ${MAX_UPLOAD_BYTES / 2 ** 30} GiB. Split it by participant.`,
  );
}

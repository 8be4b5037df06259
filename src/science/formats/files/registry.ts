import { InputError } from '../../input-error.js';
import { type ByteSource, readFirstBlock, startsWithBytes } from '../byte-source.js';
import { delimitedText } from './delimited-text.js';
import type { FileOptions, Format, Grid } from './format.js';
import { xlsx } from './xlsx.js';

/** The first that recognises a file reads it. Delimited text has no signature, so it comes last. */
const FORMATS: Format[] = [xlsx, delimitedText];

const OTHER_FILES = [
  { signature: [0xd0, 0xcf, 0x11, 0xe0], name: 'an old .xls workbook, or one with a password' },
  { signature: [0x1f, 0x8b], name: 'compressed with gzip' },
  { signature: [0x25, 0x50, 0x44, 0x46, 0x2d], name: 'a PDF' },
];

export async function openGrids(source: ByteSource, options: FileOptions): Promise<Grid[]> {
  const firstBytes = await readFirstBlock(source);
  const other = OTHER_FILES.find(({ signature }) => startsWithBytes(firstBytes, signature));
  if (other) throw new InputError('unreadable-file', `The file is ${other.name}. Save it as plain CSV or .xlsx.`);
  return FORMATS.find((format) => format.recognises(firstBytes))?.open(source, options) ?? [];
}

import { InputError } from '../../input-error.js';
import { type ByteSource, readFirstBlock, startsWithBytes } from '../byte-source.js';
import { delimitedText } from './delimited-text.js';
import type { FileOptions, Format, Grid } from './format.js';
import { unzipped } from './gzip.js';
import { xlsx } from './xlsx.js';

/** The first that recognises a file reads it. Delimited text has no signature, so it comes last. */
const FORMATS: Format[] = [xlsx, delimitedText];

const SAVE_AS_TABLE = 'Save it as plain CSV or .xlsx.';
const OTHER_FILES = [
  { signature: [0xd0, 0xcf, 0x11, 0xe0], name: 'an old .xls workbook, or one with a password', fix: SAVE_AS_TABLE },
  { signature: [0x25, 0x50, 0x44, 0x46, 0x2d], name: 'a PDF', fix: SAVE_AS_TABLE },
  { signature: [...Buffer.from('SR_RESEARCH_')], name: 'an EyeLink EDF', fix: 'Convert it to ASC with edf2asc.' },
];

export async function openGrids(file: ByteSource, options: FileOptions): Promise<Grid[]> {
  const source = await unzipped(file);
  const firstBytes = await readFirstBlock(source);
  const other = OTHER_FILES.find(({ signature }) => startsWithBytes(firstBytes, signature));
  if (other) throw new InputError('unreadable-file', `The file is ${other.name}. ${other.fix}`);
  return FORMATS.find((format) => format.recognises(firstBytes))?.open(source, options) ?? [];
}

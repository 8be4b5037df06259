import type { Rating } from '../../agreement/types.js';
import type { ByteSource } from '../byte-source.js';
import type { Findings } from '../findings.js';
import type { TableMapping } from '../mapping.js';

export interface RatingsOptions extends Pick<TableMapping, 'encoding' | 'sheet' | 'decimal' | 'annotators'> {
  columns?: [item: string, annotator: string, value: string];
}

export declare function readRatings(source: ByteSource, options: RatingsOptions, findings: Findings): Promise<Rating[]>;

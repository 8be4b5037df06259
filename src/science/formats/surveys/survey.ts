import type { Answers, Instrument } from '../../questionnaires/instrument.js';
import type { TableMapping } from '../mapping.js';

/** What the user says about a file of responses. */
export interface SurveyMapping extends Pick<TableMapping, 'decimal' | 'encoding' | 'sheet'> {
  /** `participant`, `wave` or an item's name: the file's header. */
  columns?: Record<string, string>;
  /** `participant` only. */
  constants?: Record<string, string>;
  wave?: string;
  /** Which to keep of the rows with one participant and wave. Without it, they are a fault. */
  duplicates?: 'first' | 'last';
  /** Whether the tool's own response ids may serve as codes, where the file has no others. */
  enrol?: boolean;
}

export interface SurveyRow {
  line: number;
  participant: string;
  /** Canonical, and empty for none. */
  wave: string;
  answers: Answers;
}

export interface Survey {
  format: string;
  /** The one given, or one inferred, which holds headers and no cell values. */
  instrument: Instrument;
  usesResponseIds: boolean;
  /** `participant` where a constant gave the code. */
  participantHeader: string;
  rows: SurveyRow[];
}

/** One fault, and where it is. */
export interface Place {
  message: string;
  file?: string;
  /** Counts from 1, as an editor or a spreadsheet shows it. */
  line?: number;
  column?: string;
  value?: string;
  /** A path in a request or in `study.yaml`, such as `target.classes`. */
  field?: string;
}

export type InputErrorCode =
  | 'invalid-input'
  | 'unreadable-file'
  | 'missing-column'
  | 'invalid-rows'
  | 'ambiguous-file'
  | 'limit-exceeded'
  | 'invalid-analysis'
  | 'cannot-validate';

/** The input is at fault, so the message is for the user and a retry will not help. */
export class InputError extends Error {
  constructor(
    readonly code: InputErrorCode,
    message: string,
    readonly places: Place[] = [],
  ) {
    super(message);
  }
}

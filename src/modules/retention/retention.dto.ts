import { Matches } from 'class-validator';
import { Choice, Code, Day, Dictionary, Input, Integer, Nested, Output, Text } from '../../platform/api/fields.js';
import { Job } from '../../platform/jobs/job.dto.js';
import { Export } from '../withdrawals/withdrawals.dto.js';
import { STUDY_STATUSES } from './retention-status.js';

export const PERSONAL_VALUE = /^(participant|recording|score|answer)\../;

@Output('How long raw data may be kept, and what outlives the closing.')
export class Retention {
  @Day('The last day. It is warned of 30 days ahead, and the study is locked after it.', { optional: true })
  until?: string | null;

  @Matches(PERSONAL_VALUE, {
    each: true,
    message: '$property must name values, such as participant.grade, recording.success or score.*',
  })
  @Code('The attributes and scores that closing keeps, by full name. `*` is a wildcard.', {
    list: true,
    optional: true,
  })
  keep: string[] = [];
}

@Input('The closing of a study. It cannot be undone.')
export class CloseStudy {
  @Text("The study's id, typed again.") confirm!: string;
}

@Output('What closing a study destroys and keeps: as things stand, or as it was done.')
export class Closing {
  @Choice(STUDY_STATUSES, 'Where the study stands.') status!: string;
  @Nested(() => Job, 'The job that closes it.', { optional: true }) job!: Job | null;
  @Dictionary(['number'], 'How many rows of each kind are destroyed.') destroyed!: Record<string, number>;
  @Text('The attributes and scores that are destroyed.', { list: true }) valuesDestroyed!: string[];
  @Text('The attributes and scores that stay.', { list: true }) valuesKept!: string[];
  @Text('The analyses whose models predict a destroyed value or hold its text, and stop serving.', { list: true })
  modelsRetired!: string[];
  @Integer('How many uploaded files held personal data. Whoever uploaded them must still delete them.')
  sourceFiles!: number;
  @Nested(() => Export, 'The exports that must still be deleted.', { list: true }) exports!: Export[];
}

export type ClosingReceipt = Omit<Closing, 'status' | 'job'>;

import { Dictionary, Nested, Output } from '../../platform/api/fields.js';
import { Job } from '../../platform/jobs/job.dto.js';
import type { Values } from '../../science/values.js';

@Output("A recording's features, as its data is now.")
export class Features {
  @Dictionary(
    ['string', 'number'],
    'Values by `SET.FEATURE`. An undefined value is null, and a set that lacks its data is absent.',
  )
  values!: Values;
}

@Output("The computing of a study's missing and stale features.")
export class Extraction {
  @Nested(() => Job, 'The job that does it.') job!: Job;
}

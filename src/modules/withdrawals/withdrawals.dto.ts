import {
  Arguments,
  Choice,
  Code,
  Dictionary,
  Flag,
  Id,
  Input,
  Instant,
  Integer,
  Json,
  Nested,
  Output,
  Text,
} from '../../platform/api/fields.js';
import { PageOf, PageRequest } from '../../platform/api/pages.js';
import { Job } from '../../platform/jobs/job.dto.js';
import { SIGNERS } from '../../science/consent/decide.js';

@Output('A file that was uploaded, and that whoever uploaded it still has.')
export class SourceFile {
  @Id("Its import's id.") importId!: string;
  @Text('Its name. That of a file which is only theirs could name them, and is erased with them.', { optional: true })
  fileName!: string | null;
  @Text('Its SHA-256, by which it can be found without its name.') sha256!: string;
  @Text('Which table it is.') holds!: string;
  @Flag('Whether it is only theirs, and can be deleted whole.') own!: boolean;
  @Integer('The line of their first row.', { optional: true }) firstLine!: number | null;
  @Json('When it was uploaded.', { type: 'string', format: 'date-time' }) uploadedAt!: Date | string;
}

@Output('Downloads of one kind by one account, which may still have them.')
export class Export {
  @Text('What was exported.') what!: string;
  @Text("The account's name.") by!: string;
  @Integer('How often.') times!: number;
  @Json('When it was last exported.', { type: 'string', format: 'date-time' }) lastAt!: Date | string;
}

@Output('What an erasure removes, and what the coordinator must still delete.')
export class Receipt {
  @Dictionary(['number'], 'How many rows of each kind.') erased!: Record<string, number>;
  @Nested(() => SourceFile, 'The uploaded files that held their data.', { list: true }) sourceFiles!: SourceFile[];
  @Integer('How many uploads the study has refused. Whose data they held is not known.') refusedFiles!: number;
  @Nested(() => Export, 'The exports that may hold their data.', { list: true }) exports!: Export[];
}

@Output('A participant leaving a study. Their code is barred from it in any case.')
export class Withdrawal {
  @Id("The withdrawal's id.") id!: string;
  @Text("The participant's code, until they are erased.", { optional: true }) participant!: string | null;
  @Flag('Whether a participant or a file has ever had the code. If not, check its spelling.') known!: boolean;
  @Choice(['blocked', 'erasing', 'erased'], 'Where it stands. In none is their data used.') status!: string;
  @Choice(['coordinator', ...SIGNERS], 'Who asked for it.') askedBy!: string;
  @Instant('When they asked.') askedAt!: Date;
  @Instant('When the erasure starts, unless it is confirmed sooner.') eraseAt!: Date;
  @Instant('When it was done.', { optional: true }) erasedAt!: Date | null;
  @Integer('How many models were trained on them, and no longer serve.') modelsRetired!: number;
  @Nested(() => Job, 'The job that erases.', { optional: true }) job!: Job | null;
  @Nested(() => Receipt, 'What went, or will go. A list leaves it out.', { optional: true })
  receipt!: Receipt | null;
}

@Output('A page of withdrawals.')
export class WithdrawalPage extends PageOf(Withdrawal) {}

@Arguments()
export class WithdrawalFilter extends PageRequest {
  @Text('Only that of this code, erased or not.', { optional: true }) participant?: string;
}

@Input('A withdrawal.')
export class Withdraw {
  @Code("The participant's code. It need not be registered.") participant!: string;
  @Flag('Whether to erase at once, and not after seven days. That cannot be undone.', { optional: true })
  confirm: boolean = false;
}

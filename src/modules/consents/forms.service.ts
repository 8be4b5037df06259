import { Injectable } from '@nestjs/common';
import type { ConsentForm as FormRow } from '../../generated/prisma/client.js';
import { pageQuery, toPage, type PageRequest } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import type { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { asJson, Database, holdStudy, type Transaction } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors/problem.js';
import { digestOf } from '../../platform/hash.js';
import { canonicalName } from '../../science/names.js';
import { parseFormTexts, textsOf } from './form-texts.js';
import type { ConsentForm, ConsentFormPage, SaveConsentForm } from './forms.dto.js';

@Injectable()
export class FormsService {
  constructor(private readonly db: Database) {}

  async list(caller: Caller, page: PageRequest): Promise<ConsentFormPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return toPage(page, await this.db.consentForm.findMany(pageQuery(page, { studyId })), toForm);
  }

  /** The same texts again make no new version. */
  save(caller: Caller, input: SaveConsentForm): Promise<ConsentForm> {
    const studyId = caller.studyAs('coordinator');
    const [name, texts] = [canonicalName(input.name), asJson(parseFormTexts(input.texts))];
    return holdStudy(this.db, studyId, async (tx) => {
      let form = await latestVersion(tx, studyId, name);
      if (!form || digestOf(form.texts) !== digestOf(texts)) {
        form =
          form && !form.publishedAt
            ? await tx.consentForm.update({ where: { id: form.id }, data: { texts } })
            : await tx.consentForm.create({ data: { studyId, name, texts, version: (form?.version ?? 0) + 1 } });
        await audit(tx, caller, 'form.save', form.id);
      }
      return toForm(input.publish ? await publish(tx, caller, form) : form);
    });
  }

  publish(caller: Caller, name: string): Promise<ConsentForm> {
    const studyId = caller.studyAs('coordinator');
    return holdStudy(this.db, studyId, async (tx) => {
      const form = (await latestVersion(tx, studyId, canonicalName(name))) ?? notFound(`consent form "${name}"`);
      return toForm(await publish(tx, caller, form));
    });
  }
}

function latestVersion(tx: Transaction, studyId: string, name: string): Promise<FormRow | null> {
  return tx.consentForm.findFirst({ where: { studyId, name }, orderBy: { version: 'desc' } });
}

async function publish(tx: Transaction, caller: Caller, form: FormRow): Promise<FormRow> {
  if (form.publishedAt) return form;
  await audit(tx, caller, 'form.publish', form.id, { version: form.version });
  return tx.consentForm.update({ where: { id: form.id }, data: { publishedAt: new Date() } });
}

function toForm(row: FormRow): ConsentForm {
  const { id, name, version, publishedAt } = row;
  return { id, name, version, texts: textsOf(row), publishedAt };
}

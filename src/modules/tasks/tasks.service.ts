import { Injectable } from '@nestjs/common';
import type { Task as TaskRow } from '../../generated/prisma/client.js';
import { pageQuery, toPage, type PageRequest } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import type { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { changeStudy, Database } from '../../platform/database/database.js';
import { saveByApi } from '../../platform/database/save-by-api.js';
import type { Attributes } from '../../science/formats/rows.js';
import type { SaveTask, Task, TaskPage } from './tasks.dto.js';

@Injectable()
export class TasksService {
  constructor(private readonly db: Database) {}

  async list(caller: Caller, page: PageRequest): Promise<TaskPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return toPage(page, await this.db.task.findMany(pageQuery(page, { studyId })), toTask);
  }

  save(caller: Caller, { name, prompt, attributes }: SaveTask): Promise<Task> {
    const studyId = caller.studyAs('coordinator');
    return changeStudy(this.db, studyId, async (tx) => {
      const task = await saveByApi(tx, 'Task', { studyId, name }, { columns: { prompt }, attributes });
      await audit(tx, caller, 'task.save', task.id);
      return toTask(task);
    });
  }
}

function toTask({ id, name, prompt, attributes }: TaskRow): Task {
  return { id, name, prompt, attributes: attributes as Attributes };
}

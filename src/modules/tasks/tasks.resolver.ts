import { Args, Resolver } from '@nestjs/graphql';
import { Link } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
import { TaskPage } from './tasks.dto.js';
import { TasksService } from './tasks.service.js';

@Resolver(() => Study)
export class TasksResolver {
  constructor(private readonly service: TasksService) {}

  @Link(() => TaskPage, 'Its tasks.')
  @Allow(...RESEARCHERS)
  tasks(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<TaskPage> {
    return this.service.list(caller, page);
  }
}

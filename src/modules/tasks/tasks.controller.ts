import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { SaveTask, Task, TaskPage } from './tasks.dto.js';
import { TasksService } from './tasks.service.js';

@Controller(`${IN_STUDY}/tasks`)
export class TasksController {
  constructor(private readonly tasks: TasksService) {}

  @Get()
  @Allow(...RESEARCHERS)
  @Returns(TaskPage, 'List tasks')
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<TaskPage> {
    return this.tasks.list(caller, page);
  }

  @Post()
  @Allow('coordinator')
  @Returns(Task, 'Create a task, or change the one of that name')
  save(@CurrentCaller() caller: Caller, @Body() input: SaveTask): Promise<Task> {
    return this.tasks.save(caller, input);
  }
}

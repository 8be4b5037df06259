import { Controller, Get, Param, type StreamableFile } from '@nestjs/common';
import { IN_STUDY, ReturnsFile } from '../../platform/api/operations.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { PersonalDataService } from './personal-data.service.js';

@Controller(IN_STUDY)
export class PersonalDataController {
  constructor(private readonly personalData: PersonalDataService) {}

  @Get('participants/:code/export')
  @Allow('coordinator')
  @EvenWhenLocked()
  @ReturnsFile('application/json', 'Export all that is stored of one participant, to give to them')
  export(@CurrentCaller() caller: Caller, @Param('code') code: string): Promise<StreamableFile> {
    return this.personalData.export(caller, code);
  }
}

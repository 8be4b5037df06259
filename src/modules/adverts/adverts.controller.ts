import { Controller, Get, Query } from '@nestjs/common';
import { IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Adverts, AdvertsRequest } from './adverts.dto.js';
import { AdvertsService } from './adverts.service.js';

@Controller(IN_STUDY)
export class AdvertsController {
  constructor(private readonly adverts: AdvertsService) {}

  @Get('adverts')
  @Allow(...RESEARCHERS)
  @Returns(Adverts, 'Get user types, click rules, browsing paths, interest areas and the advert report')
  describe(@CurrentCaller() caller: Caller, @Query() request: AdvertsRequest): Promise<Adverts> {
    return this.adverts.describe(caller, request);
  }
}

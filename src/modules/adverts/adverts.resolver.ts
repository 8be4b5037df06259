import { Args, Resolver } from '@nestjs/graphql';
import { COSTLY, Link } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
import { Adverts, AdvertsRequest } from './adverts.dto.js';
import { AdvertsService } from './adverts.service.js';

@Resolver(() => Study)
export class AdvertsResolver {
  constructor(private readonly service: AdvertsService) {}

  @Link(() => Adverts, 'How its result pages and their adverts were used.', COSTLY)
  @Allow(...RESEARCHERS)
  adverts(@CurrentCaller() caller: Caller, @Args() request: AdvertsRequest): Promise<Adverts> {
    return this.service.describe(caller, request);
  }
}

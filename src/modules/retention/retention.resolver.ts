import { Resolver } from '@nestjs/graphql';
import { COSTLY, Link } from '../../platform/api/operations.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
import { Closing, Retention } from './retention.dto.js';
import { RetentionService } from './retention.service.js';

@Resolver(() => Study)
export class RetentionResolver {
  constructor(private readonly service: RetentionService) {}

  @Link(() => Retention, 'How long its raw data may be kept.')
  @Allow(...RESEARCHERS)
  @EvenWhenLocked()
  retention(@CurrentCaller() caller: Caller): Promise<Retention> {
    return this.service.get(caller);
  }

  @Link(() => Closing, 'What closing it would destroy, or has destroyed.', COSTLY)
  @Allow('coordinator')
  @EvenWhenLocked()
  closing(@CurrentCaller() caller: Caller): Promise<Closing> {
    return this.service.closing(caller);
  }
}

import { Args, Resolver } from '@nestjs/graphql';
import { Link } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { Study } from '../studies/studies.dto.js';
import { ImportPage } from './imports.dto.js';
import { ImportsService } from './imports.service.js';

@Resolver(() => Study)
export class ImportsResolver {
  constructor(private readonly service: ImportsService) {}

  @Link(() => ImportPage, 'Its imports. Files are uploaded over REST.')
  @Allow('coordinator')
  imports(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<ImportPage> {
    return this.service.list(caller, page);
  }
}

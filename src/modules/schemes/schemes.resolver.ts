import { Args, Resolver } from '@nestjs/graphql';
import { COSTLY, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
import { Agreement } from './agreement.dto.js';
import { AgreementFilter, SaveScheme, Scheme, SchemePage } from './schemes.dto.js';
import { SchemesService } from './schemes.service.js';

@Resolver(() => Study)
export class SchemesResolver {
  constructor(private readonly service: SchemesService) {}

  @Link(() => SchemePage, 'Its label schemes.')
  @Allow(...RESEARCHERS, 'annotator')
  schemes(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<SchemePage> {
    return this.service.list(caller, page);
  }

  @Link(() => Agreement, 'How well annotators agree under one scheme.', COSTLY)
  @Allow(...RESEARCHERS)
  agreement(
    @CurrentCaller() caller: Caller,
    @Args('scheme', { description: "The scheme's name." }) name: string,
    @Args() filter: AgreementFilter,
  ): Promise<Agreement> {
    return this.service.agreement(caller, name, filter);
  }

  @StudyMutation(() => Scheme, 'Creates a label scheme, or changes the one of that name.')
  @Allow('coordinator')
  saveScheme(@CurrentCaller() caller: Caller, @InputArg() input: SaveScheme): Promise<Scheme> {
    return this.service.save(caller, input);
  }
}

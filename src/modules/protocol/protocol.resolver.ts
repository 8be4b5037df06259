import { Resolver } from '@nestjs/graphql';
import { COSTLY, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
import { LinksService } from './links.service.js';
import { IssueLinks, NewLinks, Protocol } from './protocol.dto.js';
import { ProtocolService } from './protocol.service.js';

@Resolver(() => Study)
export class ProtocolResolver {
  constructor(
    private readonly service: ProtocolService,
    private readonly links: LinksService,
  ) {}

  @Link(() => Protocol, 'What its participants go through.', COSTLY)
  @Allow(...RESEARCHERS)
  protocol(@CurrentCaller() caller: Caller): Promise<Protocol> {
    return this.service.get(caller);
  }

  @StudyMutation(() => NewLinks, 'Makes private links for participants and their guardians.')
  @Allow('coordinator')
  issueLinks(@CurrentCaller() caller: Caller, @InputArg() input: IssueLinks): Promise<NewLinks> {
    return this.links.issue(caller, input);
  }
}

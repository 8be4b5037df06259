import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Agreement } from './agreement.dto.js';
import { AgreementFilter, SaveScheme, Scheme, SchemePage } from './schemes.dto.js';
import { SchemesService } from './schemes.service.js';

@Controller(`${IN_STUDY}/schemes`)
export class SchemesController {
  constructor(private readonly schemes: SchemesService) {}

  @Get()
  @Allow(...RESEARCHERS, 'annotator')
  @Returns(SchemePage, 'List label schemes')
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<SchemePage> {
    return this.schemes.list(caller, page);
  }

  @Post()
  @Allow('coordinator')
  @Returns(Scheme, 'Create a label scheme, or change the one of that name')
  save(@CurrentCaller() caller: Caller, @Body() input: SaveScheme): Promise<Scheme> {
    return this.schemes.save(caller, input);
  }

  @Get(':scheme/agreement')
  @Allow(...RESEARCHERS)
  @Returns(Agreement, 'Measure how well annotators agree')
  agreement(
    @CurrentCaller() caller: Caller,
    @Param('scheme') name: string,
    @Query() filter: AgreementFilter,
  ): Promise<Agreement> {
    return this.schemes.agreement(caller, name, filter);
  }
}

import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Promote, Version, VersionPage } from './versions.dto.js';
import { VersionsService } from './versions.service.js';

@Controller(`${IN_STUDY}/analyses/:analysis`)
export class VersionsController {
  constructor(private readonly versions: VersionsService) {}

  @Get('versions')
  @Allow(...RESEARCHERS)
  @Returns(VersionPage, "List an analysis's versions")
  list(
    @CurrentCaller() caller: Caller,
    @Param('analysis') name: string,
    @Query() page: PageRequest,
  ): Promise<VersionPage> {
    return this.versions.list(caller, name, page);
  }

  @Post('promote')
  @Allow(...RESEARCHERS)
  @Returns(Version, 'Put a version into production')
  promote(@CurrentCaller() caller: Caller, @Param('analysis') name: string, @Body() input: Promote): Promise<Version> {
    return this.versions.promote(caller, name, input);
  }

  @Post('rollback')
  @Allow(...RESEARCHERS)
  @Returns(Version, 'Go back to the production version before this one')
  rollBack(@CurrentCaller() caller: Caller, @Param('analysis') name: string): Promise<Version> {
    return this.versions.rollBack(caller, name);
  }
}

import { Controller, Get, Param, Query, StreamableFile } from '@nestjs/common';
import { IN_STUDY, ReturnsFile } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { TableRequest } from './exports.dto.js';
import { ExportsService } from './exports.service.js';

@Controller(IN_STUDY)
export class ExportsController {
  constructor(private readonly exports: ExportsService) {}

  @Get('exports/:file')
  @Allow(...RESEARCHERS)
  @ReturnsFile(
    'application/octet-stream',
    "Export a table over the study's recordings, its codebook, or a BIDS dataset",
  )
  file(
    @CurrentCaller() caller: Caller,
    @Param('file') fileName: string,
    @Query() request: TableRequest,
  ): Promise<StreamableFile> {
    return this.exports.file(caller, fileName, request);
  }
}

import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiExtraModels, getSchemaPath } from '@nestjs/swagger';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { CurrentUpload, fileSchema, type UploadForm } from '../../platform/api/upload-form.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { StartsJob } from '../../platform/jobs/job-status.interceptor.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { Import, ImportForm, ImportPage, Reassign } from './imports.dto.js';
import { ImportsService } from './imports.service.js';

@Controller(`${IN_STUDY}/imports`)
export class ImportsController {
  constructor(private readonly imports: ImportsService) {}

  @Post()
  @Allow('coordinator')
  @StartsJob(Import, 'Import a table. The same bytes and mapping again change nothing')
  @ApiConsumes('multipart/form-data')
  @ApiExtraModels(ImportForm)
  @ApiBody({
    schema: {
      allOf: [
        fileSchema("A table, as text or as .xlsx, or a tracker's export. It may be gzipped."),
        { $ref: getSchemaPath(ImportForm) },
      ],
    },
  })
  upload(@CurrentCaller() caller: Caller, @CurrentUpload() form: UploadForm, @Query() wait: Wait): Promise<Import> {
    return this.imports.upload(caller, form, wait);
  }

  @Get()
  @Allow('coordinator')
  @Returns(ImportPage, 'List imports')
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<ImportPage> {
    return this.imports.list(caller, page);
  }

  @Get(':importId')
  @Allow('coordinator')
  @Returns(Import, 'Get an import, and see how far it has come')
  get(@CurrentCaller() caller: Caller, @IdParam('importId') id: string): Promise<Import> {
    return this.imports.get(caller, id);
  }

  @Delete(':importId')
  @Allow('coordinator')
  @Returns(null, 'Delete all that an import supplied')
  delete(@CurrentCaller() caller: Caller, @IdParam('importId') id: string): Promise<void> {
    return this.imports.delete(caller, id);
  }

  @Post(':importId/reassign')
  @Allow('coordinator')
  @Returns(Import, "Move an import's data to another participant, task or attempt")
  reassign(@CurrentCaller() caller: Caller, @IdParam('importId') id: string, @Body() input: Reassign): Promise<Import> {
    return this.imports.reassign(caller, id, input);
  }
}

import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Aoi, AoiBox, AoiPage, SaveStimulus, Stimulus, StimulusPage } from './stimuli.dto.js';
import { StimuliService } from './stimuli.service.js';

@Controller(`${IN_STUDY}/stimuli`)
export class StimuliController {
  constructor(private readonly stimuli: StimuliService) {}

  @Get()
  @Allow(...RESEARCHERS)
  @Returns(StimulusPage, 'List stimuli')
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<StimulusPage> {
    return this.stimuli.list(caller, page);
  }

  @Post()
  @Allow('coordinator')
  @Returns(Stimulus, 'Create a stimulus, or change the one of that name')
  save(@CurrentCaller() caller: Caller, @Body() input: SaveStimulus): Promise<Stimulus> {
    return this.stimuli.save(caller, input);
  }

  @Get(':stimulusId/aois')
  @Allow(...RESEARCHERS)
  @Returns(AoiPage, "List a stimulus's AOIs")
  aois(
    @CurrentCaller() caller: Caller,
    @IdParam('stimulusId') stimulusId: string,
    @Query() page: PageRequest,
  ): Promise<AoiPage> {
    return this.stimuli.aois(caller, stimulusId, page);
  }

  @Post(':stimulusId/aois')
  @Allow('coordinator')
  @Returns(Aoi, 'Create an AOI', 201)
  createAoi(
    @CurrentCaller() caller: Caller,
    @IdParam('stimulusId') stimulusId: string,
    @Body() input: AoiBox,
  ): Promise<Aoi> {
    return this.stimuli.createAoi(caller, stimulusId, input);
  }

  @Delete(':stimulusId/aois/:aoiId')
  @Allow('coordinator')
  @Returns(null, 'Delete an AOI')
  deleteAoi(
    @CurrentCaller() caller: Caller,
    @IdParam('stimulusId') stimulusId: string,
    @IdParam('aoiId') aoiId: string,
  ): Promise<void> {
    return this.stimuli.deleteAoi(caller, stimulusId, aoiId);
  }
}

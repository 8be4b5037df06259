import { Args, Parent, Resolver } from '@nestjs/graphql';
import { Link } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
import { AoiPage, GridSetting, Stimulus, StimulusPage } from './stimuli.dto.js';
import { StimuliService } from './stimuli.service.js';

@Resolver(() => Study)
export class StimuliResolver {
  constructor(private readonly service: StimuliService) {}

  @Link(() => StimulusPage, 'Its stimuli.')
  @Allow(...RESEARCHERS)
  stimuli(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<StimulusPage> {
    return this.service.list(caller, page);
  }

  @Link(() => GridSetting, 'The grid that stands in for AOIs.')
  @Allow(...RESEARCHERS)
  aoiGrid(@CurrentCaller() caller: Caller): Promise<GridSetting> {
    return this.service.grid(caller);
  }
}

@Resolver(() => Stimulus)
export class StimulusResolver {
  constructor(private readonly service: StimuliService) {}

  @Link(() => AoiPage, 'Its areas of interest.')
  @Allow(...RESEARCHERS)
  aois(@CurrentCaller() caller: Caller, @Parent() stimulus: Stimulus, @Args() page: PageRequest): Promise<AoiPage> {
    return this.service.aois(caller, stimulus.id, page);
  }
}

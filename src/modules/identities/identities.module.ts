import { Module } from '@nestjs/common';
import { IdentitiesController } from './identities.controller.js';
import { IdentitiesResolver, ParticipantIdentityResolver } from './identities.resolver.js';
import { IdentitiesService } from './identities.service.js';

@Module({
  controllers: [IdentitiesController],
  providers: [IdentitiesService, IdentitiesResolver, ParticipantIdentityResolver],
})
export class IdentitiesModule {}

import { Module } from '@nestjs/common';
import { AssignmentsService } from './assignments.service.js';
import { RoundsController } from './rounds.controller.js';
import { RoundsResolver } from './rounds.resolver.js';
import { RoundsService } from './rounds.service.js';

@Module({ controllers: [RoundsController], providers: [RoundsService, AssignmentsService, RoundsResolver] })
export class RoundsModule {}

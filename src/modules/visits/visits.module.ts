import { Module } from '@nestjs/common';
import { VisitsController } from './visits.controller.js';
import { VisitsResolver } from './visits.resolver.js';
import { VisitsService } from './visits.service.js';

@Module({ controllers: [VisitsController], providers: [VisitsService, VisitsResolver] })
export class VisitsModule {}

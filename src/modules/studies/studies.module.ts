import { Module } from '@nestjs/common';
import { StudiesController } from './studies.controller.js';
import { StudiesResolver } from './studies.resolver.js';
import { StudiesService } from './studies.service.js';

@Module({ controllers: [StudiesController], providers: [StudiesService, StudiesResolver] })
export class StudiesModule {}

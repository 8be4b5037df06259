import { Module } from '@nestjs/common';
import { AdvertsController } from './adverts.controller.js';
import { AdvertsResolver } from './adverts.resolver.js';
import { AdvertsService } from './adverts.service.js';

@Module({ controllers: [AdvertsController], providers: [AdvertsService, AdvertsResolver] })
export class AdvertsModule {}

import { Module } from '@nestjs/common';
import { SchemesController } from './schemes.controller.js';
import { SchemesResolver } from './schemes.resolver.js';
import { SchemesService } from './schemes.service.js';

@Module({ controllers: [SchemesController], providers: [SchemesService, SchemesResolver] })
export class SchemesModule {}

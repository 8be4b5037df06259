import { Module } from '@nestjs/common';
import { RetentionController } from './retention.controller.js';
import { RetentionResolver } from './retention.resolver.js';
import { RetentionService } from './retention.service.js';

@Module({ controllers: [RetentionController], providers: [RetentionService, RetentionResolver] })
export class RetentionModule {}

import { Module } from '@nestjs/common';
import { LinksService } from './links.service.js';
import { ProtocolController } from './protocol.controller.js';
import { ProtocolResolver } from './protocol.resolver.js';
import { ProtocolService } from './protocol.service.js';

@Module({ controllers: [ProtocolController], providers: [ProtocolService, LinksService, ProtocolResolver] })
export class ProtocolModule {}

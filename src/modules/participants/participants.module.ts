import { Module } from '@nestjs/common';
import { ParticipantsController } from './participants.controller.js';
import { ParticipantsResolver } from './participants.resolver.js';
import { ParticipantsService } from './participants.service.js';

@Module({ controllers: [ParticipantsController], providers: [ParticipantsService, ParticipantsResolver] })
export class ParticipantsModule {}

import { Module } from '@nestjs/common';
import { RecordingsController } from './recordings.controller.js';
import { ParticipantRecordingsResolver, RecordingsResolver } from './recordings.resolver.js';
import { RecordingsService } from './recordings.service.js';

@Module({
  controllers: [RecordingsController],
  providers: [RecordingsService, RecordingsResolver, ParticipantRecordingsResolver],
})
export class RecordingsModule {}

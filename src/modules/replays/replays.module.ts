import { Module } from '@nestjs/common';
import { ReplaysController } from './replays.controller.js';
import { AssignmentReplayResolver, RecordingReplayResolver } from './replays.resolver.js';
import { ReplaysService } from './replays.service.js';

@Module({
  controllers: [ReplaysController],
  providers: [ReplaysService, AssignmentReplayResolver, RecordingReplayResolver],
})
export class ReplaysModule {}

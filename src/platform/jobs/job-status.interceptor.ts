import {
  applyDecorators,
  Injectable,
  UseInterceptors,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
} from '@nestjs/common';
import { ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { tap, type Observable } from 'rxjs';
import { Returns } from '../api/operations.js';
import type { Shape } from '../api/validate-input.js';
import { UNFINISHED } from './job-state.js';
import type { Job } from './job.dto.js';

@Injectable()
class JobStatusInterceptor implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler<{ job: Job }>): Observable<{ job: Job }> {
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    return next.handle().pipe(tap(({ job }) => void reply.status(UNFINISHED.includes(job.status) ? 202 : 201)));
  }
}

/** For a route that starts a job: 201 with the result, or 202 while the job goes on. */
export function StartsJob(shape: Shape<{ job: Job }>, summary: string): MethodDecorator {
  return applyDecorators(
    Returns(shape, summary, 201),
    ApiResponse({ status: 202, description: 'Still going on after `waitS`.', type: shape }),
    UseInterceptors(JobStatusInterceptor),
  );
}

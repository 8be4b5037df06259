import { applyDecorators, createParamDecorator, SetMetadata, type ExecutionContext } from '@nestjs/common';
import { GqlExecutionContext, type GqlContextType } from '@nestjs/graphql';
import { ApiExtension } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Caller, type Credentials } from './caller.js';
import type { Audience } from './roles.js';
import type { Visitor } from './visitor.js';

export const AUDIENCES = Symbol('audiences');

/** Who may call a route or a resolver. One with no such declaration is open to nobody. */
export function Allow(...audiences: Audience[]): MethodDecorator {
  return applyDecorators(SetMetadata(AUDIENCES, audiences), ApiExtension('x-roles', audiences));
}

/** What is known of a request's sender. A GraphQL request asks once, for all of its fields. */
class Sender {
  credentials?: Promise<Credentials>;
  visitor?: Visitor;
  readonly callerByStudy = new Map<string | null, Caller>();
}

const senders = new WeakMap<FastifyRequest, Sender>();

interface NamesStudy {
  studyId?: string;
}

export interface Access {
  request: FastifyRequest;
  sender: Sender;
  studyId: string | null;
}

/** A route names its study in its path, an operation in an argument, and a nested field through its parent. */
export function accessOf(context: ExecutionContext): Access {
  let request: FastifyRequest;
  let studyId: string | undefined;
  if (context.getType<GqlContextType>() === 'graphql') {
    const graphql = GqlExecutionContext.create(context);
    request = graphql.getContext<{ req: FastifyRequest }>().req;
    studyId = graphql.getRoot<NamesStudy | undefined>()?.studyId ?? graphql.getArgs<NamesStudy>().studyId;
  } else {
    request = context.switchToHttp().getRequest<FastifyRequest>();
    studyId = (request.params as NamesStudy).studyId;
  }
  const sender = senders.get(request) ?? new Sender();
  senders.set(request, sender);
  return { request, sender, studyId: studyId ?? null };
}

export function callerOf({ sender, studyId }: Access, credentials: Credentials): Caller {
  const caller = sender.callerByStudy.get(studyId) ?? new Caller(credentials, studyId);
  sender.callerByStudy.set(studyId, caller);
  return caller;
}

export const CurrentCaller = createParamDecorator((_: unknown, context: ExecutionContext) => {
  const { sender, studyId } = accessOf(context);
  return sender.callerByStudy.get(studyId);
});

export const CurrentVisitor = createParamDecorator(
  (_: unknown, context: ExecutionContext) => accessOf(context).sender.visitor,
);

export const EVEN_WHEN_LOCKED = Symbol('even when locked');

/** For what a participant's rights, or ending the lock, depend on. All else is refused in a locked study. */
export const EvenWhenLocked = (): MethodDecorator => SetMetadata(EVEN_WHEN_LOCKED, true);

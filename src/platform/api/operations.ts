// Declarations of routes and resolvers, so that each adapter stays one line of code under one of documentation.
import { applyDecorators, HttpCode, Param } from '@nestjs/common';
import { Args, ID, Mutation, ResolveField, TypeMetadataStorage, type ReturnTypeFunc } from '@nestjs/graphql';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { idPipe } from './input.pipe.js';
import type { Shape } from './validate-input.js';

/** The path of a study's routes. The guard finds the caller's role from `studyId`. */
export const IN_STUDY = 'studies/:studyId';

/** What a route does, and what it answers with: a class, or nothing. */
export function Returns(shape: Shape | null, summary: string, status = shape ? 200 : 204): MethodDecorator {
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, description: 'Done.', type: shape ?? undefined }),
  );
}

export function ReturnsFile(mediaType: string, summary: string): MethodDecorator {
  const content = { [mediaType]: { schema: { type: 'string' } } };
  return applyDecorators(ApiOperation({ summary }), ApiResponse({ status: 200, description: 'The file.', content }));
}

export const IdParam = (name: string): ParameterDecorator => Param(name, idPipe);

export const IdArg = (name: string, description: string): ParameterDecorator =>
  Args(name, { type: () => ID, description }, idPipe);

export const InputArg = (): ParameterDecorator => Args('input', { description: 'What to do.' });

/** The cost of a field that reads much of a study, where a plain field costs 1. */
export const COSTLY = 5000;

/** A field that a resolver adds to a type. */
export function Link(type: ReturnTypeFunc, description: string, cost = 10): MethodDecorator {
  return ResolveField(type, { description, complexity: cost });
}

/** Gives an operation a `studyId` argument, which the guard reads, and which so needs no parameter. */
export const StudyIdArg: MethodDecorator = (prototype, methodName) =>
  TypeMetadataStorage.addMethodParamMetadata({
    kind: 'arg',
    name: 'studyId',
    description: "The study's id.",
    target: prototype.constructor,
    methodName: methodName as string,
    index: -1,
    typeFn: () => ID,
    options: {},
  });

export const CodeArg = (): ParameterDecorator => Args('code', { description: "The participant's code." });

export function StudyMutation(type: ReturnTypeFunc, description: string): MethodDecorator {
  return applyDecorators(Mutation(type, { description, complexity: COSTLY }), StudyIdArg);
}

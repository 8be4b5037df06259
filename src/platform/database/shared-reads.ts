import { setImmediate } from 'node:timers/promises';

/**
 * Lets callers who ask the same thing in one turn of the event loop share one read. It starts after they have all
 * asked, so nobody gets an answer that is older than their question.
 */
export class SharedReads {
  private readonly waiting = new Map<string, Promise<unknown>>();

  read<Answer>(question: string, read: () => Promise<Answer>): Promise<Answer> {
    if (!this.waiting.has(question)) {
      const start = (): Promise<Answer> => {
        this.waiting.delete(question);
        return read();
      };
      this.waiting.set(question, setImmediate().then(start));
    }
    return this.waiting.get(question) as Promise<Answer>;
  }
}

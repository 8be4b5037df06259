/** What a process has opened, to be closed in reverse order. */
export class Lifetime {
  private readonly closers: (() => unknown)[] = [];

  /** Runs `work`, and then closes all that it opened, however it ends. */
  static async around<Result>(work: (lifetime: Lifetime) => Promise<Result>): Promise<Result> {
    const lifetime = new Lifetime();
    try {
      return await work(lifetime);
    } finally {
      await lifetime.end();
    }
  }

  defer(close: () => unknown): void {
    this.closers.push(close);
  }

  private async end(): Promise<void> {
    const close = this.closers.pop();
    if (!close) return;
    try {
      await close();
    } finally {
      await this.end();
    }
  }
}

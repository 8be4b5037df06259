const MIN_COMPACTED = 1024;

/** A sliding window. Unlike an array's `shift`, dropping its oldest item takes the same time however long it is. */
export class Queue<Item> {
  private items: Item[] = [];
  private head = 0;

  get length(): number {
    return this.items.length - this.head;
  }

  get last(): Item {
    return this.items[this.items.length - 1];
  }

  at(index: number): Item {
    return this.items[this.head + index];
  }

  push(item: Item): void {
    this.items.push(item);
  }

  pop(): void {
    this.items.pop();
  }

  shift(): Item {
    const item = this.items[this.head++];
    if (this.head >= MIN_COMPACTED && this.head >= this.length)
      [this.items, this.head] = [this.items.slice(this.head), 0];
    return item;
  }

  clear(): void {
    [this.items, this.head] = [[], 0];
  }
}

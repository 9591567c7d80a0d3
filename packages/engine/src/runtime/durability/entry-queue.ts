/** First in, first out, in constant time. */
export class EntryQueue<Entry> {
  private entries: (Entry | undefined)[] = [];
  private taken = 0;

  get length(): number {
    return this.entries.length - this.taken;
  }

  get first(): Entry | undefined {
    return this.entries[this.taken];
  }

  push(entry: Entry): void {
    this.entries.push(entry);
  }

  take(): Entry | undefined {
    if (this.length === 0) return undefined;
    const entry = this.first;
    this.entries[this.taken++] = undefined;
    if (2 * this.taken >= this.entries.length) [this.entries, this.taken] = [this.entries.slice(this.taken), 0];
    return entry;
  }

  toArray(): Entry[] {
    return this.entries.slice(this.taken) as Entry[];
  }
}

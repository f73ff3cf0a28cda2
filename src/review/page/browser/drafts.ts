/** Notes that are not on disk yet, by item. The browser keeps them through a reload or a restart. */
export class Drafts {
  private readonly notes = new Map<string, string>();
  private readonly prefix: string;
  private isStored = true;

  constructor(by: string, items: string[]) {
    this.prefix = `tercet-note-1 ${by} `;
    this.useStorage((storage) => {
      for (const item of items) {
        const note = storage.getItem(this.prefix + item);
        if (note !== null) this.notes.set(item, note);
      }
    });
  }

  get(item: string): string | undefined {
    return this.notes.get(item);
  }

  set(item: string, note: string): void {
    this.notes.set(item, note);
    this.useStorage((storage) => storage.setItem(this.prefix + item, note));
  }

  delete(item: string): void {
    this.notes.delete(item);
    this.useStorage((storage) => storage.removeItem(this.prefix + item));
  }

  listItems(): string[] {
    return [...this.notes.keys()];
  }

  /** Whether closing the page would lose one. */
  isAtRisk(): boolean {
    return !this.isStored && this.notes.size > 0;
  }

  // A browser may forbid storage, or have none left.
  private useStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      this.isStored = false;
    }
  }
}

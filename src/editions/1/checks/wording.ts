export const rowsText = (count: number): string => `${count} ${count === 1 ? 'row' : 'rows'}`;

/** A name from a server or a model, cut down to what is safe to publish as evidence. */
export const safeName = (name: string): string => name.replace(/[^\w.:@/-]+/g, '_').slice(0, 80);

/**
 * Changes to how tercet asks an arm. A series keeps the revision that it began under, so an upgrade starts none.
 * Each must show in the settings of the arms that it affects, and of no others: a series' revision is found as
 * the one whose settings have its hash.
 */
export const REVISIONS = {
  first: 1,
  validatedArguments: 2,
  /** Whole tool turns, tools kept at the step limit, a step with an object at its root, "JSON", and wider `strict`. */
  hostedRequests: 3,
} as const;

export const NEWEST_REVISION: number = Math.max(...Object.values(REVISIONS));

export const isRevised = (
  { revision = NEWEST_REVISION }: { revision?: number },
  change: keyof typeof REVISIONS,
): boolean => revision >= REVISIONS[change];

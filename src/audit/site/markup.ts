/*
 * How a site marks its results, so that an audit can compare them with the claims that it recomputed.
 * docs/formats.md says the same for readers. A reference is `<study>/<claim>`.
 */

export const MARKUP = {
  /**
   * In .html and .svg files, an element with this reference shows exactly `formatClaim(claim, part)`, white
   * space aside, or `WITHHELD` where no such claim is published. Nothing around it or in it may hide it.
   */
  claim: 'data-claim',
  /** Names a study. The element shows that study's chance level, which is recomputed from its commitments. */
  chance: 'data-chance',
  /** `full` where absent. */
  part: 'data-part',
  /**
   * Text that is no result of ours: a question, an answer, a prompt, the author's prose. Outside it and
   * outside a claim, a percentage, "3 of 4", "3 / 4" or "1.5 points" is a fault, unless the ledger or
   * release.json holds the same words. In a title, a label or metadata it may also be any claim's text.
   */
  quoted: 'data-quoted',
  /** On a chart, or a group in it: `<least> <most> <pixel of least> <pixel of most>`, a linear scale. */
  scale: { x: 'data-scale-x', y: 'data-scale-y' },
  /** `x` or `y`, on the group of an axis's labels. Each `<text>` in it stands where the scale puts its number. */
  axis: 'data-axis',
  /** One of `MARKS`, on a `<rect>`, `<line>`, `<circle>` or `<path>`, as Vega draws them or written plainly. */
  mark: 'data-mark',
  /** The reference behind a mark's place on each axis. One of the two is enough. */
  along: { x: 'data-x', y: 'data-y' },
} as const;

export const WITHHELD = 'withheld';

/**
 * A `bar` is as long as the mean, less at most `BAR_GAP`, and may be stacked. A `dot` stands at the mean.
 * A `band` runs from min to max, and an `interval` from lower to upper.
 */
export const MARKS = ['bar', 'dot', 'band', 'interval'] as const;
export type Mark = (typeof MARKS)[number];

/** In pixels: the gap between stacked bars, and what rounding may add. */
export const BAR_GAP = 2;
export const ROUNDING = 1;

/**
 * In .csv and .json files outside artifacts/, a row or an object with a `claim` is about that claim. It holds a
 * reference, or a bare id where the row has a `study` or the file is in the study's folder. Each of these keys
 * that it has equals the claim's own, unrounded; an empty cell or null stands for none. With a `run`, the keys
 * `count`, `of` and `mean` are that run's. `text` is `formatClaim(claim, part)`, `x` is the mean of `xClaim`,
 * and `y` that of `yClaim`.
 */
export const DATA_KEYS = [
  'count',
  'of',
  'mean',
  'min',
  'max',
  'floor',
  'lower',
  'upper',
  'nEff',
  'rows',
  'questions',
  'clusters',
  'verdict',
] as const;

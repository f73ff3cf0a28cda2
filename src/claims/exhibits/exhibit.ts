/**
 * What a kind of study shows beyond the common sections, as data. Every measured value in it is a claim's id,
 * so the site draws it, and the audit checks it, without knowing the kind.
 */
export type Exhibit = Plot | Grid | Notice;

interface Titled {
  id: string;
  title: string;
  /** Plain text. `{{claim}}` and `{{claim|part}}` cite claims, as in prose. */
  text?: string;
}

export interface Axis {
  title: string;
  /** A rate's axis runs from 0 to 100%. */
  unit: 'rate' | 'score';
}

/** A coordinate is a claim's mean, or a fixed number such as a threshold. */
export type Coordinate = string | number;

export interface Plot extends Titled {
  type: 'plot';
  x: Axis;
  y: Axis;
  /** Join each series' points with a line. */
  lines?: boolean;
  /** Draw y = x, as in a reliability chart. */
  diagonal?: boolean;
  /** A point's area follows the number of answers behind its y. */
  sized?: boolean;
  /** Mark on x the threshold that this arm's evidence gate used. */
  thresholdOf?: string;
  series: { label: string; arm?: string; points: { label?: string; x: Coordinate; y: Coordinate }[] }[];
}

/** Text that is no result, such as a weight or a figure from elsewhere, or a claim shown as one of its parts. */
export type Cell = { text: string } | { claim: string; part?: string } | { arm: string };

export interface Grid extends Titled {
  type: 'grid';
  columns: string[];
  /** The first cell heads its row. */
  rows: Cell[][];
}

/** A finding in words, perhaps with the questions that it is about, by key. */
export interface Notice extends Titled {
  type: 'notice';
  flag?: boolean;
  questions?: string[];
}

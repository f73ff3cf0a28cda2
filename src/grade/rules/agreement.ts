export interface Agreement {
  measure: string;
  dataset: string;
  labelledBy: string;
  rows: number;
  value: number;
  target?: number;
}

/** Measured on the held-out half of each dataset's questions. */
export const AGREEMENT: Agreement[] = [];

export interface Agreement {
  statistic: string;
  dataset: string;
  labelledBy: string;
  rows: number;
  value: number;
  /** A floor, except for wrong answers given credit, where it is a ceiling. */
  target?: number;
}

const FINANCEBENCH = { dataset: 'FinanceBench', labelledBy: 'Islam et al. 2023' };
const EVOUNA = { dataset: 'EVOUNA Natural Questions', labelledBy: 'Wang et al. 2023' };
const CHECKED = { statistic: 'Agreement on correct or not' };

/** Measured on the held-out half of each dataset's questions. A test recomputes it. */
export const AGREEMENT: Agreement[] = [
  { statistic: 'F1 for declined', ...FINANCEBENCH, rows: 448, value: 0.9362, target: 0.95 },
  {
    statistic: 'Three-way agreement',
    ...FINANCEBENCH,
    dataset: 'FinanceBench, numeric questions',
    rows: 128,
    value: 0.9063,
    target: 0.9,
  },
  { statistic: 'Three-way agreement', ...FINANCEBENCH, rows: 448, value: 0.7679 },
  { statistic: 'Agreement on correct or not', ...EVOUNA, rows: 7500, value: 0.8909, target: 0.88 },
  { statistic: 'Wrong answers given credit', ...EVOUNA, rows: 2052, value: 0.0497, target: 0.05 },
  {
    ...CHECKED,
    dataset: 'GSM8K',
    labelledBy: 'The automatic check of Cobbe et al. 2021',
    rows: 624,
    value: 1,
  },
  { ...CHECKED, dataset: 'MATH', labelledBy: "Qwen2.5-Math's automatic checker", rows: 192, value: 1 },
];

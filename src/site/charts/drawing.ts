import type { Mark } from '../../audit/site/markup.js';
import { formatClaim } from '../../claims/format.js';
import type { Claim } from '../../schema/claim.js';
import { shortened } from '../words/format.js';
import { hex, type Tone } from './palette.js';

export type Datum = Record<string, string | number | boolean | undefined>;

export interface Layer {
  mark: Record<string, unknown>;
  encoding: Record<string, unknown>;
  values: Datum[];
  /** What the audit takes these marks for. Each datum then has a `claim`, or an `xClaim` and a `yClaim`. */
  audited?: Mark;
}

export interface Scale {
  domain: [number, number];
  range: [number, number];
  ticks: number[];
  /** A Vega expression for a tick's label. */
  label: string;
}

/** Each chart is drawn twice, so that its labels stay at least 12 px on a phone. */
export const WIDTHS = { wide: 896, narrow: 328 } as const;
export type Width = keyof typeof WIDTHS;

export const PERCENT = 'format(datum.value, ".0%")';
export const px = (field: string) => ({ field, type: 'quantitative', scale: null });
export const ownColour = { field: 'colour', type: 'nominal', scale: null };

/** Round ticks that cover these values. */
export function ticksOver(values: number[], most: number): number[] {
  const least = Math.min(...values);
  const span = Math.max(...values) - least || 1;
  const power = 10 ** Math.floor(Math.log10(span / most));
  const step = ([1, 2, 5, 10].find((one) => span / (one * power) <= most) ?? 10) * power;
  const first = Math.floor(least / step + 1e-9);
  const count = Math.ceil((least + span) / step - 1e-9) - first + 1;
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(6)));
}

export const toDomain = (ticks: number[]): [number, number] => [ticks[0] ?? 0, ticks.at(-1) ?? 1];

/** No font is at hand when a site is built, so text is laid out by a generous estimate of its width. */
export function estimateWidth(text: string, fontSize: number): number {
  const ems = (char: string): number => {
    if (/[ .,:;'|()/iljtfrI-]/.test(char)) return 0.32;
    return char > '\u2e7f' ? 1 : /[A-Zmw%]/.test(char) ? 0.76 : 0.58;
  };
  return Math.ceil([...text].reduce((sum, char) => sum + ems(char), 0) * fontSize);
}

interface Lettering {
  align?: 'left' | 'center' | 'right';
  tone?: Tone;
  bold?: boolean;
  /** The pixels that it may take. */
  room?: number;
}

/** A Vega-Lite chart in the making. Values go through its scales; rows and labels are placed in pixels. */
export class Drawing {
  readonly width: number;
  readonly fontSize: number;
  readonly narrow: boolean;
  readonly layers: Layer[] = [];
  height = 0;
  x?: Scale;
  y?: Scale;
  private readonly texts = new Map<string, Layer>();
  private readonly swatches: Datum[] = [];

  constructor(
    readonly study: string,
    width: Width,
  ) {
    this.width = WIDTHS[width];
    this.narrow = width === 'narrow';
    this.fontSize = this.narrow ? 12 : 14;
  }

  reference(claim: Claim): string {
    return `${this.study}/${claim.id}`;
  }

  /** A field along a scale. The scale and its axis are added when the chart is compiled. */
  along(field: string) {
    return { field, type: 'quantitative' };
  }

  label(text: string, left: number, top: number, lettering: Lettering = {}): void {
    const room = lettering.room ?? this.width - left;
    let label = shortened(text, 160);
    while (label.length > 4 && estimateWidth(label, this.fontSize) > room)
      label = shortened(label, [...label].length - 1);
    this.lettered('label', lettering).values.push({ label, left, top });
  }

  /** Nothing is written where the claim has no such part. */
  value(claim: Claim, part: string, left: number, top: number, lettering: Lettering = {}): void {
    const text = formatClaim(claim, part);
    if (text === undefined) return;
    const datum = { claim: this.reference(claim), part, text, left, top };
    this.lettered('text', { align: 'right', ...lettering }).values.push(datum);
  }

  /** Names the colours, in lines that start at `left`, and gives the height that they took. */
  legend(entries: { label: string; tone: Tone; shape?: string }[], left: number, top: number): number {
    let [x, lines] = [left, 1];
    for (const { label, tone, shape = 'square' } of entries) {
      const width = Math.min(this.width - left, 32 + estimateWidth(label, this.fontSize));
      if (x + width - 14 > this.width) [x, lines] = [left, lines + 1];
      const middle = top + (lines - 0.5) * 20;
      this.swatches.push({ left: x + 6, top: middle, colour: hex(tone), shape });
      this.label(label, x + 17, middle, { tone: 'muted' });
      x += width;
    }
    return lines * 20;
  }

  allLayers(): Layer[] {
    const shape = { field: 'shape', type: 'nominal', scale: null };
    const swatches: Layer = {
      mark: { type: 'point', filled: true, size: 110, opacity: 1 },
      encoding: { x: px('left'), y: px('top'), color: ownColour, shape },
      values: this.swatches,
    };
    return [...this.layers, swatches, ...this.texts.values()].filter(({ values }) => values.length > 0);
  }

  private lettered(field: string, { align = 'left', tone = 'ink', bold = false }: Lettering): Layer {
    const key = [field, align, tone, bold].join();
    const weight = bold ? { fontWeight: 600 } : {};
    const layer = this.texts.get(key) ?? {
      mark: { type: 'text', align, baseline: 'middle', color: hex(tone), fontSize: this.fontSize, ...weight },
      encoding: { x: px('left'), y: px('top'), text: { field, type: 'nominal' } },
      values: [],
    };
    this.texts.set(key, layer);
    return layer;
  }
}

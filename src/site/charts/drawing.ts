import type { Mark } from '../../audit/site/markup.js';
import { formatClaim } from '../../claims/format.js';
import type { Claim } from '../../schema/claim.js';
import { hex, type Tone } from './palette.js';
import { estimateWidth, wrapText } from './text.js';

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

const BOLDER = 1.06;

export const px = (field: string) => ({ field, type: 'quantitative', scale: null });
export const ownColour = { field: 'colour', type: 'nominal', scale: null };
export const ownShape = { field: 'shape', type: 'nominal', scale: null };

export interface KeyEntry {
  label: string;
  tone: Tone;
  shape?: string;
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
  readonly lineHeight: number;
  readonly narrow: boolean;
  /** Left of this stand the labels of a vertical scale. */
  readonly margin = 48;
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
    this.lineHeight = this.fontSize + 4;
  }

  reference(claim: Claim): string {
    return `${this.study}/${claim.id}`;
  }

  /** A field along a scale. The scale and its axis are added when the chart is compiled. */
  along(field: string) {
    return { field, type: 'quantitative' };
  }

  /** Wraps to fit, with its first line centred on `top`. Gives the height that it took. */
  label(text: string, left: number, top: number, lettering: Lettering = {}): number {
    const room = lettering.room ?? this.width - left;
    const lines = wrapText(text, room, this.fontSize * (lettering.bold ? BOLDER : 1));
    for (const [index, label] of lines.entries())
      if (label)
        this.lettered('label', lettering).values.push({ label, left, top: top + index * this.lineHeight });
    return lines.length * this.lineHeight;
  }

  /** Nothing is written where the claim has no such part. */
  value(claim: Claim, part: string, left: number, top: number, lettering: Lettering = {}): void {
    const text = formatClaim(claim, part);
    if (text === undefined) return;
    const datum = { claim: this.reference(claim), part, text, left, top };
    this.lettered('text', { align: 'right', ...lettering }).values.push(datum);
  }

  /** Names the colours, in lines that start at `left`, and gives the height that they took. */
  legend(entries: KeyEntry[], left: number, top: number): number {
    let [x, above, height] = [left, 0, 0];
    for (const { label, tone, shape = 'square' } of entries) {
      const width = 32 + estimateWidth(label, this.fontSize);
      if (x > left && x + width - 14 > this.width) [x, above] = [left, height];
      const middle = top + above + 10;
      this.swatches.push({ left: x + 6, top: middle, colour: hex(tone), shape });
      height = above + 20 + this.label(label, x + 17, middle, { tone: 'muted' }) - this.lineHeight;
      x += width;
    }
    return height;
  }

  allLayers(): Layer[] {
    const swatches: Layer = {
      mark: { type: 'point', filled: true, size: 110, opacity: 1 },
      encoding: { x: px('left'), y: px('top'), color: ownColour, shape: ownShape },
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

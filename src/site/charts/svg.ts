import { MARKUP } from '../../audit/site/markup.js';
import { isRecord } from '../../digest/json.js';
import { escapeMarkup } from '../../prose/visible.js';
import type { Datum, Drawing, Layer, Scale } from './drawing.js';
import { findTone, hex } from './palette.js';
import { wrapText } from './text.js';
import { renderSpec } from './vega.js';

const FONT = 'Helvetica Neue, Helvetica, Arial, sans-serif';
const BELOW = 28;

function scaled(channel: unknown, scale: Scale | undefined, drawing: Drawing, axis: 'x' | 'y'): unknown {
  if (!scale || !isRecord(channel) || 'scale' in channel) return channel;
  const { domain, range, ticks, label } = scale;
  const offset = axis === 'y' ? { offset: -drawing.margin } : {};
  return {
    ...channel,
    scale: { domain, range, nice: false, zero: false },
    axis: {
      values: ticks,
      labelExpr: label,
      labelFontSize: drawing.fontSize - (drawing.narrow ? 0 : 1),
      ...offset,
    },
  };
}

/** With `numbered`, each mark carries its place in the data, by which its attributes are found again. */
export function buildSpec(drawing: Drawing, numbered = false): Record<string, unknown> {
  const layer = drawing.allLayers().map(({ mark, encoding, values }, at) => ({
    data: { values: numbered ? values.map((datum, index) => ({ ...datum, n: `${at}:${index}` })) : values },
    mark,
    encoding: {
      ...encoding,
      x: scaled(encoding.x, drawing.x, drawing, 'x'),
      y: scaled(encoding.y, drawing.y, drawing, 'y'),
      ...(numbered ? { description: { field: 'n', type: 'nominal' } } : {}),
    },
  }));
  const axis = { title: null, domain: false, ticks: false, grid: false, labelPadding: 8, labelFlush: false };
  return {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    width: drawing.width,
    height: drawing.height,
    autosize: 'none',
    background: 'transparent',
    padding: { top: 0, left: 0, right: 0, bottom: drawing.x ? BELOW * (drawing.y ? 2 : 1) : 0 },
    config: {
      font: FONT,
      view: { stroke: null },
      axis: { ...axis, labelColor: hex('muted'), labelOverlap: false },
    },
    layer,
  };
}

function marksOn({ audited }: Layer, { claim, part, xClaim, yClaim, label }: Datum): string {
  const marks = audited
    ? { [MARKUP.mark]: audited, [MARKUP.along.x]: claim ?? xClaim, [MARKUP.along.y]: yClaim }
    : {
        [MARKUP.claim]: part && claim,
        [MARKUP.part]: part,
        [MARKUP.quoted]: /\d/.test(`${label}`) ? '' : undefined,
      };
  if (audited && !(claim ?? xClaim ?? yClaim)) return '';
  return Object.entries(marks)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escapeMarkup(String(value))}"`))
    .join('');
}

const NOISE = / (?:role|aria-[a-z]+|pointer-events|font-family|class)="[^"]*"| opacity="1"/g;
const rounded = (numbers: string): string =>
  numbers.replace(/-?\d+\.\d{3,}(?:e-\d+)?/g, (one) => `${+Number(one).toFixed(2)}`);

/** Neighbours that differ only in their outline. An audited mark names its claim, so it is never one of them. */
const ALIKE = /<path d="[^"]*Z"( fill="#\w{6}"(?: opacity="[\d.]+")?)\/>(?:<path d="[^"]*Z"\1\/>)+/g;
const joinPaths = (svg: string): string =>
  svg.replace(ALIKE, (paths, rest: string) => paths.replaceAll(`"${rest}/><path d="`, ''));

/** The inside of the chart's SVG, with the audit's attributes on its marks and Vega's own taken off. */
export async function drawn(drawing: Drawing): Promise<{ body: string; height: number; scales: string }> {
  const layers = drawing.allLayers();
  const svg = await renderSpec(buildSpec(drawing, true));
  const axes = (['x', 'y'] as const).filter((axis) => drawing[axis]);
  const labelled = [...axes];
  const body = svg
    .replace(/^<svg[^>]*>|<\/svg>$|<path class="(?:background|foreground)"[^>]*\/>/g, '')
    .replace(/<rect [^>]*fill="transparent"\/>/, '')
    .replace(/<(\w+)( [^>]*?)(\/?)>/g, (_, tag: string, attributes: string, end: string) => {
      const [, at, index] = /aria-label="(\d+):(\d+)"/.exec(attributes) ?? [];
      const layer = layers[Number(at)];
      const datum = layer?.values[Number(index)];
      const axis = attributes.includes('role-axis-label') ? ` ${MARKUP.axis}="${labelled.shift()}"` : '';
      return `<${tag}${rounded(attributes.replace(NOISE, ''))}${layer && datum ? marksOn(layer, datum) : axis}${end}>`;
    });
  const scales = axes.map(
    (axis) => ` ${MARKUP.scale[axis]}="${drawing[axis]?.domain.join(' ')} ${drawing[axis]?.range.join(' ')}"`,
  );
  const height = Number(/ height="([\d.]+)"/.exec(svg)?.[1]);
  return { body: joinPaths(body), height, scales: scales.join('') };
}

type Drawn = Awaited<ReturnType<typeof drawn>>;

/** For a page: colours become classes, so that one drawing serves both themes, and numbers become links. */
export function inlineSvg(
  { body, height, scales }: Drawn,
  width: number,
  title: string,
  hrefOf: (reference: string) => string,
): string {
  const themed = body
    .replace(/<\w+ [^>]*>/g, (tag) => {
      const classes: string[] = [];
      const rest = tag.replace(/ (fill|stroke)="(#\w{6})"/g, (_, paint: string, colour: string) => {
        classes.push(`${paint[0]}-${findTone(colour)}`);
        return '';
      });
      return classes.length > 0 ? rest.replace(/^<\w+/, `$& class="${classes.join(' ')}"`) : rest;
    })
    .replace(
      /<text [^>]*data-claim="([^"]+)" data-part="mean"[^>]*>[^<]*<\/text>/g,
      (text, reference: string) => `<a href="${hrefOf(reference)}">${text}</a>`,
    );
  const role = themed.includes('<a ') ? 'group' : 'img';
  const attributes = `viewBox="0 0 ${width} ${height}" role="${role}" aria-label="${escapeMarkup(title)}"`;
  return `<svg ${attributes}${scales}>${themed}</svg>`;
}

/** For a file of its own, which must read alone: with its title, and notes on who was asked what. */
export function standaloneSvg(
  { body, height, scales }: Drawn,
  width: number,
  title: string,
  notes: string[],
): string {
  const heading = wrapText(title, width, 20);
  const footing = notes.flatMap((note) => wrapText(note, width, 13));
  const above = 40 + heading.length * 24;
  const [outerWidth, outerHeight] = [width + 48, above + height + 36 + footing.length * 18];
  const write = (lines: string[], top: number, step: number, rest: string): string[] =>
    lines.map(
      (line, at) => `<text y="${top + at * step}" ${rest} ${MARKUP.quoted}="">${escapeMarkup(line)}</text>`,
    );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${outerWidth}" height="${outerHeight}" `,
    `viewBox="-24 -${above} ${outerWidth} ${outerHeight}" role="img" font-family="${FONT}"${scales}>`,
    `<title>${escapeMarkup(title)}</title>`,
    `<rect x="-24" y="-${above}" width="${outerWidth}" height="${outerHeight}" fill="${hex('paper')}"/>`,
    ...write(heading, 40 - above, 24, `font-size="18" font-weight="600" fill="${hex('ink')}"`),
    body,
    ...write(footing, height + 28, 18, `font-size="13" fill="${hex('muted')}"`),
    '</svg>\n',
  ].join('');
}

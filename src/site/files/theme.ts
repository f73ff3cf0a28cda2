import { PALETTE } from '../charts/palette.js';

const channels = (colour: string): number[] => {
  const digits = colour.length === 4 ? colour.slice(1).replace(/./g, '$&$&') : colour.slice(1);
  return [0, 2, 4].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
};

/** As WCAG 2.2 defines it. */
export function contrast(a: string, b: string): number {
  const luminance = (colour: string): number => {
    const [red = 0, green = 0, blue = 0] = channels(colour).map((value) =>
      value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  return Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

/** The author's colour, moved towards black or white only as far as links need to be read on this ground. */
export function readable(accent: string, ground: string): string {
  const pole = contrast(ground, '#000') > contrast(ground, '#fff') ? 0 : 255;
  for (let step = 0; ; step++) {
    const mixed = channels(accent).map((value) => Math.round(value + ((pole - value) * step) / 50));
    const colour = `#${mixed.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
    if (contrast(colour, ground) >= (pole === 0 ? 4.6 : 6.5)) return colour;
  }
}

/** The colours as variables, and the classes that charts and swatches take them by. Print stays light. */
export function themeCss(accent = '#17457f'): string {
  const variables = (theme: 0 | 1): string =>
    [
      ...Object.entries(PALETTE).map(([tone, colours]) => `--${tone}: ${colours[theme]};`),
      `--accent: ${readable(accent, PALETTE.wash[theme])};`,
    ].join(' ');
  const classes = Object.keys(PALETTE).map(
    (tone) =>
      `.f-${tone} { fill: var(--${tone}); --tone: var(--${tone}); } .s-${tone} { stroke: var(--${tone}); }`,
  );
  return [
    `:root { color-scheme: light; ${variables(0)} }`,
    `@media screen and (prefers-color-scheme: dark) { :root { color-scheme: dark; ${variables(1)} } }`,
    ...classes,
    '',
  ].join('\n');
}

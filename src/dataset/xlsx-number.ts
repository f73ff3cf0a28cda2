import { format, getFormatDateInfo, getFormatFromId, isDateFormat, isValidFormat } from 'numfmt';
import type { Stored } from './table.js';
import { unescapeXml, walkXml } from './xml.js';

export type Shown = [text: string, stored: Stored];
type Show = (value: number) => Shown;

const DAYS_1900_TO_1904 = 1462;

// A spreadsheet keeps 15 digits; the rest is the noise of binary fractions.
const general = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
const significant = (text: string): string => text.replace(/e[+-]\d+|\D/gi, '').replace(/^0+|0+$/g, '');

/** A whole date is ISO 8601, since 03/04/2024 reads two ways. */
function datePattern(pattern: string): string {
  const { year, month, day, hours, seconds } = getFormatDateInfo(pattern);
  if (year && month && day) return `yyyy-mm-dd${seconds ? ' hh:mm:ss' : hours ? ' hh:mm' : ''}`;
  return year && month ? 'mmmm yyyy' : pattern;
}

/** A format may show a negative by a colour, brackets, a word or a minus at the end, which a grader cannot read. */
function addMinus(text: string): string {
  const bare = text.replace(/[()]|[-−]$/g, '').trim();
  return /^\D*[-−]/.test(bare) ? bare : `-${bare}`;
}

/** Each comma after the last digit of a format divides by a thousand. */
function isScaled(pattern: string, text: string, value: number): boolean {
  const divides = /[0#?],+(?![0#?,])/.test(pattern.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '_'));
  return divides && Number(/\d[\d.]*/.exec(text.replaceAll(',', ''))?.[0]) < Math.abs(value) / 100;
}

function showWith(pattern: string | undefined, from1904: boolean, keepsSign: boolean): Show {
  if (!pattern || /^(?:general|@)$/i.test(pattern) || !isValidFormat(pattern)) {
    return (value) => [general(value), 'number'];
  }
  if (isDateFormat(pattern)) {
    const shift = from1904 && getFormatDateInfo(pattern).month ? DAYS_1900_TO_1904 : 0;
    const plain = datePattern(pattern);
    return (value) => [format(plain, value + shift, { nbsp: false, throws: false }), 'number'];
  }
  // The locale in a currency such as [$€-407] would bring its decimal comma with it.
  const neutral = pattern.replace(/\[\$([^\]-]*)-[^\]]*\]/g, '"$1"');
  return (value) => {
    const text = format(neutral, value, { nbsp: false, throws: false }).replace(/\s+/g, ' ').trim();
    // Accounting formats show zero as a dash, and some formats show nothing.
    if (!/\d/.test(text)) return [general(value), 'number'];
    const signed = value < 0 && /[1-9]/.test(text) ? addMinus(text) : text;
    const shown = keepsSign ? signed : text;
    if (signed !== shown && !/[-−(]/.test(text)) return [shown, 'unsigned'];
    if (isScaled(neutral, text, value)) return [shown, 'scaled'];
    return [shown, significant(text) === significant(general(value)) ? 'number' : 'rounded'];
  };
}

/** Makes the function that gives a number as a cell of some style shows it. */
export function numberShower(
  styles: string,
  from1904: boolean,
  keepsSign: boolean,
): (value: number, style: number) => Shown {
  const patterns = new Map<number, string>();
  const formatIds: number[] = [];
  let section = '';
  walkXml(styles, {
    open(tag, attributes) {
      if (['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(tag)) section = tag;
      else if (tag === 'xf' && section === 'cellXfs') formatIds.push(Number(attributes().numFmtId ?? 0));
      else if (tag === 'numFmt' && section === 'numFmts') {
        const { numFmtId, formatCode = '' } = attributes();
        patterns.set(Number(numFmtId), unescapeXml(formatCode));
      }
    },
  });
  const shows: Show[] = [];
  return (value, style) => {
    const id = formatIds[style] ?? 0;
    shows[style] ??= showWith(patterns.get(id) ?? getFormatFromId(id), from1904, keepsSign);
    return shows[style](value);
  };
}

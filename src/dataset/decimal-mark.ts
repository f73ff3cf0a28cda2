import type { Placed } from './identity.js';
import { isGrid, type Table } from './table.js';
import { quoted } from './wording.js';

// A reference that is one number, with perhaps a sign, currency or unit around it.
const ONE_NUMBER = /^([^\d.,]{0,8})(\d(?:[\d.,'’ \u00a0\u202f]{0,40}\d)?)((?:[^\d.,]\D{0,20})?)$/;
const WITH_COMMA = /^(?:\d+|[1-9]\d{0,2}(?:[.'’ \u00a0\u202f]\d{3})+)(?:,\d+)?$/;
const WITH_POINT = /^(?:\d+|[1-9]\d{0,2}(?:(?:,\d\d)*[,'’ \u00a0\u202f]\d{3})+)(?:\.\d+)?$/;

/** `1.234,5 €` as `1234.5 €`. Anything but one number written with a decimal comma is left alone. */
export function withDecimalPoint(reference: string): string {
  const [, before, digits, after] = ONE_NUMBER.exec(reference) ?? [];
  if (digits === undefined || !WITH_COMMA.test(digits)) return reference;
  return `${before}${digits.replace(/[^\d,]/g, '').replace(',', '.')}${after}`;
}

/** A text that is one number and nothing else, written with this decimal mark. */
export function readNumber(text: string, mark: 'comma' | 'point'): number | undefined {
  const [, digits = '', exponent = ''] =
    /^\+?(.*?)(e[+-]?\d{1,2})?$/is.exec(text.replace(/^(?=[.,])/, '0')) ?? [];
  if (!(mark === 'comma' ? WITH_COMMA : WITH_POINT).test(digits)) return undefined;
  return Number(digits.replace(mark === 'comma' ? /[^\d,]/g : /[^\d.]/g, '').replace(',', '.') + exponent);
}

/** Says so when the file leaves open what a point or a comma in its references means. */
export function decimalWarning(placed: Placed[], table: Table): string | undefined {
  const seen: Partial<Record<'comma' | 'point' | 'either' | 'eitherPoint', string>> = {};
  for (const { question, where, isNumber } of placed) {
    if (isNumber) continue;
    const { reference } = question;
    for (const text of typeof reference === 'string' ? [reference] : (reference ?? [])) {
      const digits = ONE_NUMBER.exec(text)?.[2];
      if (digits === undefined || !/[.,]/.test(digits)) continue;
      const [comma, point] = [WITH_COMMA.test(digits), WITH_POINT.test(digits)];
      if (!comma && !point) continue;
      const kind = !point ? 'comma' : !comma ? 'point' : digits.includes('.') ? 'eitherPoint' : 'either';
      seen[kind] ??= `${quoted(text)} on ${where}`;
    }
  }
  const setting = 'Set `decimalMark` to comma or point to decide.';
  // Spreadsheets use semicolons where the comma is the decimal mark.
  const suspect = seen.comma !== undefined || (table.delimiter === ';' && seen.point === undefined);
  const unsettled = isGrid(table) && table.format !== 'xlsx' && seen.point === undefined;
  const open = (suspect || unsettled ? seen.eitherPoint : undefined) ?? (suspect ? seen.either : undefined);
  if (open) {
    return (
      `The reference ${open} is ambiguous: its mark may be a decimal mark or separate thousands. ` +
      `It is kept as written, and graded with a decimal point. ${setting}`
    );
  }
  return (
    seen.comma &&
    `The reference ${seen.comma} seems to have a decimal comma. It is kept as written. ${setting}`
  );
}

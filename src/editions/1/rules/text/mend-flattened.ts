// Text copied from a web page loses its raised footnote marks and the spaces around its links:
// "was played byDirk Hale1." Blanks take their place here, so offsets hold in both texts.

const SHORTEST_PROSE = 40;
const MARK_AFTER_WORD = /(?<=[a-z]{3}[)”"]?)[1-9]\d?(?=\.(?:\s|$))/g;
const MARK_AFTER_DATE =
  /(?<=(?:[A-Z][a-z]{2,8}(?: \d\d?(?:st|nd|rd|th)?,)?) (?:1\d|20)\d\d)[1-9]\d?(?=\.(?:\s|$))/g;
const MARK_AFTER_YEAR = /(?<=\b(?:in|of) ?(?:1\d|20)\d\d)[1-9]\d?(?=\.(?:\s|$))/g;
const MONTH_BEFORE = /(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6} [^.]{4,10}$/;
const LOST_SPACE_BEFORE = /\b[a-z]{2,12}(?=[A-Z][a-z])|\b(?:in|on|of|is|was|are|about|around|has)(?=\d)/g;

const blanks = (text: string): string => ' '.repeat(text.length);

/** The prose without such damage, or undefined where it shows none. */
export function mended(text: string): string | undefined {
  if (text.length < SHORTEST_PROSE) return undefined;
  const unmarked = text
    .replace(MARK_AFTER_WORD, blanks)
    .replace(MARK_AFTER_DATE, (mark, at: number) =>
      MONTH_BEFORE.test(text.slice(Math.max(0, at - 24), at)) ? blanks(mark) : mark,
    );
  // A longer number is taken for a year with a mark only in a text that has other marks.
  const whole = (unmarked === text ? text : unmarked.replace(MARK_AFTER_YEAR, blanks)).replace(
    LOST_SPACE_BEFORE,
    blanks,
  );
  return whole === text ? undefined : whole;
}

import { allMatches, matchAt, textBefore } from '../../../1/rules/text/patterns.js';
import { toIndex } from './options.js';

/** An option that a response picks, from 0, and where. */
export interface Pick {
  index: number | 'several';
  at: number;
  basis: string;
}

const NAMED = '(?:(?:the )?(?:[Oo]ption|[Cc]hoice|[Ll]etter|[Aa]nswer|[Aa]lternative) )?';
const LETTER = `${NAMED}([([]?)([A-Za-z])(?![A-Za-z0-9'’+#^_♭♮♯]|[-./][A-Za-z0-9]{2}|\\.[a-z])([)\\]]?)`;
const LEADING = new RegExp(
  `[\\s"'“:]{0,8}(?:(?:clearly|probably|most likely|likely|therefore|thus|definitely),? )?${LETTER}`,
  'y',
);
const SET_OFF = /["”]? ?(?:$|[.:,;!\n(\u3000-\uffff]|[-–—] |(?:because|since|as|or|and)\b)/y;
const RIVAL = new RegExp(
  '(?: [^\\n.,;()]{1,40}?)??(?: ?[,/&]| ?\\(?(?:or|and)|, (?:or|and|but))(?: (?:maybe|perhaps|possibly' +
    `|also))? ?${LETTER}(?! (?:is|are|was|would|does|has|[a-z]{3,}s)\\b)`,
  'y',
);

/** The letter at a place. "A", "I" and small letters must be set off, as they are words too. */
export function readLetter(text: string, from: number, count: number): Pick | undefined {
  const match = matchAt(LEADING, text, from);
  const [all = '', opener, letter = '', closer] = match ?? [];
  const end = from + all.length;
  if (!match || toIndex(letter) >= count) return undefined;
  const isWord = /[AIa-z]/.test(letter) || matchAt(/ ?[=<>*/]| [-+] \w\b/y, text, end);
  if (isWord && !opener && !closer && !/[a-z] .$/.test(all) && !matchAt(SET_OFF, text, end)) return undefined;
  const rival = matchAt(RIVAL, text, end);
  const other = rival?.[2] ?? letter;
  const isOther = other !== letter && toIndex(other) < count && /[a-z]/.test(other) === /[a-z]/.test(letter);
  const isHedged =
    isOther && (!/[AIa]/.test(other) || !matchAt(/ [a-z]/y, text, end + (rival?.[0].length ?? 0)));
  const basis = matchAt(/[^\n]{0,200}/y, text, from)?.[0] ?? '';
  return { index: isHedged ? 'several' : toIndex(letter), at: from, basis };
}

const LEADS_TO_PICK = new RegExp(
  '\\b(?:[Ss]o|[Tt]herefore|[Tt]hus|[Hh]ence|[Aa]ctually|[Ll]eaves(?: only| us with)?' +
    "|[Ll]eaving(?: only)?|[Ii]t(?:'s| is| must be| has to be| should be)" +
    "|I(?:'d|'ll| would| will)? (?:choose|pick|select|say|go with|go for)|[Gg]oing with" +
    '|(?:corresponds? to|matches|which is|that is)(?= (?:option|choice|\\())' +
    '|(?:[Cc]orrect|[Rr]ight|[Bb]est|[Mm]y|[Ff]inal) (?:option|choice|one|statement|pick)(?: is:?|:' +
    '| would be))[,:]? |(?:故选|选择?)',
  'g',
);
const ENDS_THERE = /$|[.!,:;\n。]| (?:or|because|since|it is)\b| \(|(?<=\)) (?!is|are|was|does|can|and)/y;
const AFFIRMED = new RegExp(
  '(?<![A-Za-z0-9])([A-Z])\\)?(?:[.,:]? \\(?[^\\n.()]{1,60}?[),]?)?? (?:is|would be|must be' +
    '|seems) (?:the |my )?(?:only )?(?:correct|right|best|answer|most (?:likely|accurate' +
    '|appropriate))(?! (?:that|about|only|if|when|in)\\b)',
  'g',
);
const MOST_CUES = 40;

/** Picks that are made in passing, as in "So C." and "C is correct". */
export function listConcluded(text: string, count: number): Pick[] {
  const led = allMatches(LEADS_TO_PICK, text)
    .slice(-MOST_CUES)
    .flatMap(({ 0: cue, index }) => {
      const from = index + cue.length;
      const letter = matchAt(LEADING, text, from);
      return (
        (letter && matchAt(ENDS_THERE, text, from + letter[0].length) && readLetter(text, from, count)) || []
      );
    });
  const affirmed = allMatches(AFFIRMED, text)
    .slice(-MOST_CUES)
    .filter(({ 0: all, 1: letter = '', index }) => {
      const isWord = /^[AI] (?!is|would|must|seems|\()/.test(all);
      return (
        !isWord &&
        toIndex(letter) < count &&
        !/\b(?:[Ii]f|whether|think|not|nor|that) (?:option )?\(?$/.test(
          textBefore(text, index, 20).replace('I think', ''),
        )
      );
    })
    .map(({ 0: all, 1: letter = '', index }): Pick => {
      const isOneOfTwo =
        /\b[A-Z]\)? (?:or|and) \(?$/.test(textBefore(text, index, 9)) ||
        /^.\)? (?:or|and) \(?[A-Z]\b/.test(all);
      return { index: isOneOfTwo ? 'several' : toIndex(letter), at: index, basis: all };
    });
  return [...led, ...affirmed];
}

import { plainText, unwrap } from '../../../1/rules/text/markup.js';
import type { RuleGrade } from '../../../edition.js';
import { cutSentence, type Declared, listDeclared, readField } from '../declared.js';
import { type Item, toGrade } from '../grades.js';
import { askProse } from '../prose.js';
import { dropWrapping } from '../reference.js';
import { listConcluded, type Pick, readLetter } from './letters.js';
import { type Choice, spellOption } from './options.js';

/** Grades a text against one option's text, by that text's own type. */
export type GradeAgainst = (option: string, text: string) => RuleGrade;

/** Without its options, a question may have A to J. */
const USUAL_COUNT = 10;
const LONGEST_PLAIN = 12;

const countOptions = ({ options, right }: Choice): number =>
  options.length || Math.max(USUAL_COUNT, ...right.map((index) => index + 1));
const toPlain = (text: string): string => plainText(dropWrapping(text)).replace(/\$(\(?[A-Z]\)?)\$/g, '$1');

function findSpelled(text: string, { options }: Choice): number[] {
  const spelled = spellOption(text);
  return options.flatMap((option, index) => (spellOption(option) === spelled ? [index] : []));
}

/** The option whose text an answer gives. Of "Oxygen" and "Oxygen and argon", the longer is meant. */
function findGiven(text: string, choice: Choice, gradeAgainst: GradeAgainst): Pick['index'] | undefined {
  const spelled = choice.options.map(spellOption);
  const given = choice.options.flatMap((option, index) => {
    const grade = /\S/.test(option) ? gradeAgainst(option, text) : undefined;
    // Options differ by a word or two, so most of an option's words do not pick it.
    return grade?.verdict === 'correct' && !grade.reason.includes('main words') ? [index] : [];
  });
  const longest = given.find((index) =>
    given.every((other) => spelled[index]?.includes(spelled[other] ?? '')),
  );
  return longest ?? (given.length > 1 ? 'several' : undefined);
}

/** What a short answer picks by its opening letter, or by being an option's text. */
function readOpening(written: string, choice: Choice): Pick['index'] | undefined {
  const text = toPlain(written);
  const letter = readLetter(text, 0, countOptions(choice));
  const spelled = findSpelled(written, choice);
  // "E. coli" and "A and B" may be options.
  if (spelled.length > 0 && !(letter && /^\W*[A-Z]\W*$/.test(text)))
    return spelled.find((index) => choice.right.includes(index)) ?? spelled[0];
  const rest = findSpelled(text.replace(/^\W*[A-Za-z][).:\]]+ /, ''), choice);
  return letter && typeof letter.index === 'number' && rest.length > 0 && !rest.includes(letter.index)
    ? 'several'
    : letter?.index;
}

function readDeclared(declared: Declared, choice: Choice, gradeAgainst: GradeAgainst): Pick[] {
  const { text, start } = declared;
  const sentence = cutSentence(text);
  const bracketed = [...new Set(sentence.match(/(?<=\(|\b[Oo]ption )[A-Z](?![\w+-])/g))];
  const index =
    readOpening(text, choice) ??
    readOpening(sentence, choice) ??
    (bracketed.length === 1 && !/\bnot\b/.test(sentence)
      ? readOpening(bracketed[0] ?? '', choice)
      : undefined) ??
    findGiven(declared.how === 'box' ? `\\boxed{${text}}` : sentence, choice, gradeAgainst);
  return index === undefined ? [] : [{ index, at: start, basis: toPlain(text) }];
}

/** A response that goes through the options opens with A, and has not picked it. */
const RECITES = /^\W*(?:[Oo]ption )?\(?[Aa]\b[\s\S]*?(?:\n\W*|[.;] )(?:[Oo]ption )?\(?[Bb](?:[).:]| is)/;
const REJECTS = new RegExp(
  "^[^.\\n]{0,40}(?:\\.[^.\\n]{0,40})?\\b(?:is (?:not|wrong|incorrect|false|too)|isn't|can't|cannot" +
    "|does not|doesn't|incorrect)\\b",
);

function findPick(item: Item, choice: Choice, gradeAgainst: GradeAgainst): Pick | undefined {
  // A closing "A: …" is a list's first option as often as it is an answer.
  const text = item.text.replace(/(?<=^|\n)A: (?!\(?[A-Z]\)?\.?$)(?=.+$)/, 'A. ').replace(/\*\*|__/g, '');
  const whole =
    findSpelled(text, choice).length > 0 || text.length <= 3 ? readOpening(text, choice) : undefined;
  if (whole !== undefined) return { index: whole, at: 0, basis: text };
  let declared: Pick | undefined;
  for (const one of listDeclared(text)) {
    [declared] = readDeclared(one, choice, gradeAgainst);
    if (declared) break;
  }
  const later = listConcluded(text, countOptions(choice)).filter(({ at }) => at > (declared?.at ?? -1));
  const concluded = later.sort((one, other) => one.at - other.at).at(-1);
  // What explains a declared answer does not replace it.
  const revises =
    concluded &&
    /\b(?:wait|actually|correction|mistake|however|but)\b/i.test(text.slice(declared?.at, concluded.at));
  if (declared || concluded) return declared && !revises ? declared : concluded;
  const lines = text.split('\n');
  const closing = lines.at(-1) ?? '';
  const isList = /(?:^|\n)\W*[A-Za-z][).:] [\s\S]*\n\W*[A-Za-z][).:] /.test(text.slice(-4_000));
  const isBare = /^\W*[A-Z]\W*$/.test(closing) || (!isList && /^\W*[A-Z][).:] /.test(closing));
  const opens =
    !RECITES.test(text.slice(0, 4_000)) &&
    !(REJECTS.test(text) && !/^\W*[A-Z][.,]? (?:because|since|[A-Z])/.test(text));
  const basis = lines.length > 1 && isBare ? closing : opens ? (lines[0] ?? '') : '';
  const index = readOpening(basis, choice);
  return index === undefined ? undefined : { index, at: 0, basis };
}

export function gradeChoice(item: Item, choice: Choice, gradeAgainst: GradeAgainst): RuleGrade {
  const text = readField(item.text) ? unwrap(item.text) : item.text;
  const toVerdict = (index: Pick['index'], basis: string): RuleGrade => {
    const fault = index === 'several' ? 'several candidates' : 'picks another option';
    const isRight = index !== 'several' && choice.right.includes(index);
    return toGrade(isRight ? undefined : fault, 'picks that option', basis);
  };
  const pick = findPick({ ...item, text }, choice, gradeAgainst);
  if (pick) {
    const isPlain = choice.options.length > 0 && text.length <= LONGEST_PLAIN && pick.index !== 'several';
    return { ...toVerdict(pick.index, pick.basis), plain: isPlain };
  }
  const letters = choice.right.map((index) => String.fromCharCode(65 + index));
  const byLetter = askProse(text, { ...item, aliases: letters });
  // An option may itself say that there is no answer.
  const quoted = choice.options.findIndex(
    (option) => /\bcannot\b|\bnot enough\b/i.test(option) && spellOption(text).includes(spellOption(option)),
  );
  if (byLetter.verdict === 'declined' && quoted >= 0) return toVerdict(quoted, toPlain(text.slice(0, 400)));
  if (byLetter.verdict === 'declined' || byLetter.verdict === 'blank' || choice.options.length === 0)
    return byLetter;
  const named = [...new Set(text.match(/(?<=\(|\b(?:[Oo]ption|[Cc]hoice) )[A-Z](?![\w+-])/g))];
  const given = named.length === 1 ? undefined : findGiven(text, choice, gradeAgainst);
  const [, turn] =
    given === 'several' ? (/.*\b(?:but|so|therefore)\b(.*)$/i.exec(text.slice(-300)) ?? []) : [];
  const index =
    turn && !/\bor\b|\btoo\b|\balso\b/.test(turn) && /\bis the\b|\bit is\b/.test(turn)
      ? findGiven(turn, choice, gradeAgainst)
      : undefined;
  return given === undefined ? byLetter : toVerdict(index ?? given, toPlain(text.slice(0, 400)));
}

import { lowerCase } from '../../../1/portable/unicode.js';
import { fold } from '../../../1/rules/text/fold.js';
import { isContinental } from '../../../1/rules/text/language.js';
import { allMatches, wordMap, wordPattern } from '../../../1/rules/text/patterns.js';

/** The zero of each script's ten digits. */
const ZEROS =
  `660 6f0 7c0 966 9e6 a66 ae6 b66 be6 c66 ce6 d66 de6 e50 ed0 f20 1040 1090 17e0 1810 1946 19d0 1a80 1a90 1b50
  1bb0 1c40 1c50 a620 a8d0 a900 a9d0 a9f0 aa50 abf0 ff10 104a0 10d30 11066 110f0 11136 111d0 112f0 11450 114d0 11650
  116c0 11730 118e0 11950 11c50 11d50 11da0 11f50 16a60 16ac0 16b50 1d7ce 1d7d8 1d7e2 1d7ec 1d7f6 1e140 1e2f0 1e4f0
  1e950 1fbf0`
    .split(/\s+/)
    .map((hex) => Number.parseInt(hex, 16));
const DIGIT = new RegExp(
  `[${ZEROS.map((zero) => `${String.fromCodePoint(zero)}-${String.fromCodePoint(zero + 9)}`).join('')}]`,
  'gu',
);
const SEPARATORS = wordMap({ '٫ ．': '.', '٬': ',', '٪ ％': '%' });
const BEYOND_LATIN = /[\u0400-\u1fff\u3000-\uffff]/;

/** Digits of any script as 0 to 9. With `keepsOffsets`, those that take two code units stay. */
export function toPlainDigits(text: string, keepsOffsets = false): string {
  if (!BEYOND_LATIN.test(text)) return text;
  return text
    .replace(DIGIT, (digit) => {
      const code = digit.codePointAt(0) ?? 0;
      if (keepsOffsets && digit.length > 1) return digit;
      return String(code - (ZEROS.findLast((zero) => zero <= code) ?? 0));
    })
    .replace(/(?<=\d)(?:[٫．٬](?=\d)|[٪％])/g, (mark) => SEPARATORS.get(mark) ?? mark);
}

const POWERS = wordMap({ '十 십': 1, '百 백': 2, '千 천': 3, '万 萬 만': 4, '亿 億 억': 8, '兆 조': 12 });
const HAN_DIGITS = '〇一二三四五六七八九';
const POWER = `[${[...POWERS.keys()].join('')}]`;
// 千米 and 千克 are a kilometre and a kilogram.
const NO_UNIT = '(?![米克瓦卡焦帕分]|원짜리)';
const COUNTED = new RegExp(
  `(?<![\\d.,])(?:\\d[\\d,.]{0,15} ?${POWER}{1,3}${NO_UNIT}(?: (?=\\d{1,4}${POWER}))?){1,6}(?:\\d{1,4}(?!\\d))?`,
  'g',
);
const SPELLED = /[〇零一二两三四五六七八九十][〇零一二两三四五六七八九十百千万萬亿億]{0,20}/g;

/** Adds up a numeral such as 1亿2000万 or 三百五十. */
function addUp(written: string): number {
  let [total, section, last, largest] = [0, 0, 0, 0];
  for (const [part] of allMatches(/[\d.]+|\S/g, written.replaceAll(',', ''))) {
    const power = POWERS.get(part);
    if (power === undefined) last = /\d/.test(part) ? Number(part) : last * 10 + HAN_DIGITS.indexOf(part);
    else if (power < 4) [section, last] = [section + Number(`${last || 1}e${power}`), 0];
    else {
      const scale = (value: number): number => Number(`${value}e${power}`);
      total = power > largest ? scale(total + section + last) : total + scale(section + last);
      [section, last, largest] = [0, 0, Math.max(largest, power)];
    }
  }
  return total + section + last;
}

/** One figure keeps its scale, as an exponent, so that it may be a rounded one. */
function readCounted(written: string): string {
  const [, figure, scale = ''] = /^([\d,.]+) ?(\D+)$/.exec(written) ?? [];
  if (figure === undefined) return String(addUp(written));
  return `${figure}e${[...scale].reduce((sum, char) => sum + (POWERS.get(char) ?? 0), 0)} `;
}

const SCALE_WORDS = wordMap({
  'тыс тысяч тысяча тысячи тис mila duizend tys tysięcy ribu nghìn ngàn हज़ार हजार হাজার ألف آلاف هزار ہزار พัน':
    'thousand',
  'लाख লাখ লক্ষ لاکھ แสน': 'lakh',
  'млн миллион миллиона миллионов milione milioni milhão milhões miljoen milion milionów miliony milyon juta triệu':
    'million',
  'مليون ملايين میلیون ล้าน मिलियन': 'million',
  'करोड़ करोड কোটি کروڑ': 'crore',
  'млрд миллиард миллиарда миллиардов miliardo miliardi bilhão bilhões miljard mld miliardów milyar miliar tỷ':
    'billion',
  'مليار مليارات میلیارد अरब ارب พันล้าน': 'billion',
  'трлн триллион триллиона триллионов trilhão trilhões trilyon triliun تريليون': 'trillion',
});
const SCALE_WORD = new RegExp(
  `(?<=\\d) ?(${[...SCALE_WORDS.keys()].sort((a, b) => b.length - a.length).join('|')})(?![a-zà-ÿа-я])`,
  'gi',
);
const MAY_HAVE_SCALE = /[\u00c0-\u1fff\u3000-\uffff]|\d ?(?:mil[aijy]|mld|tys|dui|juta|ribu|tril[iy])/;

/** Numbers of any script and their scale words, as the prose rules read them. */
export function toPlainNumbers(text: string): string {
  if (!MAY_HAVE_SCALE.test(text)) return text;
  const digits = toPlainDigits(text)
    .replace(COUNTED, readCounted)
    .replace(SCALE_WORD, (all, word: string) => ` ${SCALE_WORDS.get(lowerCase(word)) ?? all.trim()}`);
  if (/\d/.test(digits)) return digits;
  // A lone 一 is mostly part of a word, as in 一共.
  return digits.replace(SPELLED, (written, at: number) =>
    written === '一' && /[共些定般起样直下切]/.test(digits[at + 1] ?? '')
      ? written
      : String(addUp(written.replaceAll('两', '二').replaceAll('零', '〇'))),
  );
}

/** Asked for so many 万, an answer may name that scale, where the reference leaves it out. */
export function dropAskedScale(response: string, question: string): string {
  const scale =
    BEYOND_LATIN.test(question) && /(?:多少|几|幾|何|몇 ?|[(（])([万萬亿億만억])/.exec(question)?.[1];
  return scale ? response.replace(new RegExp(`(?<=\\d) ?${scale}`, 'g'), ' ') : response;
}

const POINT_FOR_THOUSANDS = wordPattern(
  `ci sono quanti quante quanto di che tutto totale gli della sao quantos quantas uma nao tem ha foram zijn hoeveel het
   een totaal ada berapa yang adalah dan toplam kac var bir adet co bao nhieu la ile jest har finns hvor mange`,
  'g',
);
const ENGLISH = wordPattern('the of was is were are and what how to for it has had', 'g');
const POINTED = /(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?!\d|\.\d)/g;

/** Italian, Portuguese, Dutch and others write 4.810 for 4,810. Edition 1 knows it of German, Spanish and French. */
export function joinPointedThousands(text: string, question: string): string {
  if (!/\d\.\d{3}/.test(text)) return text;
  const sample = fold(`${text.slice(0, 300)} ${question.slice(0, 300)}`);
  const theirs = allMatches(POINT_FOR_THOUSANDS, sample).length;
  if (theirs < 2 || theirs <= allMatches(ENGLISH, sample).length || isContinental(sample)) return text;
  return text.replace(POINTED, (digits) => digits.replaceAll('.', ''));
}

import { allMatches, wordPattern } from './patterns.js';

const CONTINENTAL = wordPattern(
  `der das und ist sind betrug betragt lag hat hatte wurde wie im bei ein eine von mit etwa rund es gibt
   millionen milliarden mio mrd prozent el los las fue fueron son tiene del una por cuantos cuantas cual
   en millones le les est etait sont une du des au quel quelle combien milliards? de la il`,
  'g',
);
const ENGLISH = wordPattern('the of was is were are and in what how who to for it has had', 'g');

/** German, Spanish and French swap the roles of comma and point in a number. Takes folded text. */
export function isContinental(folded: string): boolean {
  const sample = folded.slice(0, 400);
  const theirs = allMatches(CONTINENTAL, sample).length;
  return theirs > 0 && theirs > allMatches(ENGLISH, sample).length;
}

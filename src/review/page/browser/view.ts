import type { Outline, ShownQuestion } from '../types.js';
import { find, fitText, flagClippedTexts, reveal, write, writeList, writeLong } from './elements.js';
import type { Place, Review } from './review.js';

export function showHeader({ title, by }: Outline): void {
  document.title = `Review: ${title}`;
  write('title', title);
  write('by', by);
}

export function showProgress(review: Review): void {
  const [value, max] = [review.countLabelled(), review.places.length];
  write('count', `${value} of ${max} labelled`);
  Object.assign(find('progress'), { max, value });
}

/** A reference that is an option's letter is given with that option's text. */
function spellOption(alias: string, choices: string[]): string {
  const option = /^[A-Z]$/.test(alias) ? choices[alias.charCodeAt(0) - 'A'.charCodeAt(0)] : undefined;
  return option === undefined ? alias : `${alias}. ${option}`;
}

export function showQuestion({ question, choices = [], record, reference }: ShownQuestion): void {
  const aliases = reference === null ? [] : [reference].flat().map((alias) => spellOption(alias, choices));
  writeLong('question-text', question);
  writeList('choices', choices);
  write('reference-title', aliases.length > 1 ? 'Reference: any one of these' : 'Reference');
  writeList('aliases', aliases);
  writeLong('record', record ?? '');
  reveal({ desk: true, item: true, unanswerable: reference === null, 'record-part': Boolean(record) });
  for (const id of ['question', 'reference', 'record']) fitText(id);
}

export function showAnswer(review: Review, place: Place, { answers, labels, record }: ShownQuestion): void {
  const text = answers[place.answer]?.text ?? '';
  const given = review.marks.get(place.item)?.label;
  const among = answers.length > 1 ? ` ${place.answer + 1} of ${answers.length} to this question` : '';
  write('question-title', `Question ${place.question + 1} of ${review.questionCount}`);
  write('answer-title', `Answer${among}${given ? ` · you labelled it ${given}` : ''}`);
  writeLong('answer-text', text.trim());
  find<HTMLTextAreaElement>('note').value = review.readNote(place.item);
  for (const button of find('labels').querySelectorAll('button')) {
    button.hidden = !labels.some((label) => label === button.dataset.action);
    button.setAttribute('aria-pressed', String(button.dataset.action === given));
  }
  const first = review.places[review.findUnlabelled()];
  reveal({ closing: false, item: true, next: true, stop: true, blank: !text.trim() });
  reveal({
    resume: Boolean(first) && first !== place,
    'record-part': Boolean(record),
    'to-record': Boolean(record),
  });
  fitText('answer');
  find('answer').focus({ preventScroll: true });
  window.scrollTo(0, 0);
  flagClippedTexts();
}

function describeLooseNotes(review: Review): string {
  const loose = review.places.filter(({ item }) => !review.marks.has(item) && review.drafts.get(item));
  if (loose.length === 0) return '';
  const questions = [...new Set(loose.map(({ question }) => question + 1))].join(', ');
  return `A note is saved with its label. Until then, only this browser keeps your note on question ${questions}.`;
}

export function showClosing(review: Review): void {
  const left = review.places.length - review.countLabelled();
  const open = `${left} ${left === 1 ? 'answer has' : 'answers have'} no label yet`;
  write('closing-title', left ? 'Stop for now?' : 'Every answer has a label');
  write(
    'closing-text',
    left
      ? `${open}, and the review counts only when all have one. Your labels are saved: run the command again to go on.`
      : 'Your labels are saved. You can still undo the last one, or go back and change any.',
  );
  write('loose-notes', describeLooseNotes(review));
  write('finish-text', left ? 'Stop for now' : 'Finish');
  reveal({ desk: true, closing: true, resume: left > 0 });
  reveal({ item: false, 'record-part': false, 'to-record': false, next: false, stop: false });
  find('closing-title').focus();
}

export function showFarewell(review: Review): void {
  const isWhole = review.countLabelled() === review.places.length;
  write('closing-title', isWhole ? 'Finished. Thank you.' : 'Stopped for now');
  write(
    'closing-text',
    `You can close this page. The terminal says ${isWhole ? 'what came of it' : 'how to go on'}.`,
  );
  reveal({ finish: false, tools: false });
  find('closing-title').focus();
}

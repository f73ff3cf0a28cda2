import { fetchOutline } from './api.js';
import { Desk, explainFailure, showProblem } from './desk.js';
import { find, flagClippedTexts } from './elements.js';
import { listenForActions } from './input.js';
import { Review } from './review.js';
import { showHeader } from './view.js';

async function start(): Promise<void> {
  const outline = await fetchOutline();
  const review = new Review(outline);
  const desk = new Desk(review);
  const note = find<HTMLTextAreaElement>('note');
  const saveNotes = (): Promise<void> =>
    explainFailure('Your note was not saved.', review.saveNotes()).catch(showProblem);

  note.addEventListener('input', () => desk.item && review.writeNote(desk.item, note.value));
  note.addEventListener('blur', saveNotes);
  window.addEventListener('beforeunload', (event) => review.drafts.isAtRisk() && event.preventDefault());
  document.addEventListener('scroll', flagClippedTexts, { capture: true });
  new ResizeObserver(flagClippedTexts).observe(find('answer-part'));

  showHeader(outline);
  await saveNotes();
  await desk.act('resume', 0);
  listenForActions((action, time) => desk.act(action, time));
}

start().catch(showProblem);

import type { Label } from '../../../schema/review.js';
import { find } from './elements.js';

type Move = 'undo' | 'back' | 'next' | 'resume' | 'stop' | 'finish';
export type Action = Label | Move;
type Local = 'note' | 'record' | 'answer' | 'help';

const KEYS: Record<string, Action | Local> = {
  c: 'correct',
  w: 'wrong',
  a: 'answered',
  d: 'declined',
  u: 'undo',
  arrowleft: 'back',
  arrowright: 'next',
  f: 'resume',
  s: 'stop',
  enter: 'finish',
  n: 'note',
  r: 'record',
  escape: 'answer',
  '?': 'help',
};

/** On a keyboard without Latin letters, a key stands for the letter at its place. */
function nameKey({ key, code }: KeyboardEvent): string {
  return (/^[^ -~]$/.test(key) ? code.replace('Key', '') : key).toLowerCase();
}

/** Turns keys and clicks into actions, each with the time at which the reviewer made it. */
export function listenForActions(act: (action: Action, time: number) => void): void {
  const help = find<HTMLDialogElement>('help');
  const dispatch = (action: Action | Local, time: number): void => {
    if (action === 'help') help.showModal();
    else if (action === 'record') find(document.activeElement?.id === 'record' ? 'answer' : 'record').focus();
    else if (action === 'note' || action === 'answer') find(action).focus();
    else act(action, time);
  };

  document.addEventListener('keydown', (event) => {
    if (help.open || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target === find('note') && event.key !== 'Escape') return;
    const action = KEYS[nameKey(event)];
    const pressesButton = event.key === 'Enter' && event.target instanceof HTMLButtonElement;
    if (!action || (pressesButton && !event.repeat)) return;
    event.preventDefault();
    if (!event.repeat || action === 'back' || action === 'next') dispatch(action, event.timeStamp);
  });

  for (const button of document.querySelectorAll<HTMLElement>('[data-action]'))
    button.addEventListener('click', ({ detail, timeStamp }) => {
      const isSecondClick = detail > 1 && !button.closest('nav');
      if (!isSecondClick) dispatch(button.dataset.action as Action | Local, timeStamp);
    });
  find('close-help').addEventListener('click', () => help.close());
}

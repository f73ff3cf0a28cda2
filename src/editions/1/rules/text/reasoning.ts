import { IGNORABLE } from '../../portable/symbol-tables.js';
import { toClass } from '../../portable/unicode.js';

// trim() leaves zero-width characters, and a reader cannot see those either.
const VISIBLE = new RegExp(`[^\\s${toClass(IGNORABLE, '0-1f 7f-9f')}]`, 'u');
const TAG = new RegExp(
  '<(/?)(?:think|thinking|thought|thoughts|reasoning|reflection|scratchpad|seed:think)>' +
    '|\\[(/?)think\\]|◁(/?)think▷|<\\|(?:begin|(end))_of_thought\\|>',
  'gi',
);
const MAY_HAVE_TAG = /[<[◁]/;
const ANALYSIS_CHANNEL = '<|channel|>analysis';
const FINAL_CHANNEL = '<|channel|>final<|message|>';

export function isBlank(text: string): boolean {
  return !VISIBLE.test(text);
}

/**
 * The text without its reasoning blocks. A block that never closes runs to the end. A closing tag with
 * no opening one ends a block that the chat template opened.
 */
export function stripReasoning(text: string): string {
  if (!MAY_HAVE_TAG.test(text)) return text;
  const final = text.lastIndexOf(FINAL_CHANNEL);
  if (final >= 0) {
    return withoutBlocks(
      text.slice(final + FINAL_CHANNEL.length).replace(/<\|(?:return|end)\|>/g, ''),
    ).trim();
  }
  return text.includes(ANALYSIS_CHANNEL) ? '' : withoutBlocks(text);
}

function withoutBlocks(text: string): string {
  let kept = '';
  let from = 0;
  let depth = 0;
  for (const tag of text.matchAll(TAG)) {
    const closes = Boolean(tag[1] || tag[2] || tag[3] || tag[4]);
    if (!closes) {
      if (depth === 0) kept += `${text.slice(from, tag.index)}\n`;
      depth += 1;
    } else if (depth > 0) depth -= 1;
    else kept = '';
    from = tag.index + tag[0].length;
  }
  if (from === 0) return text;
  return (depth === 0 ? kept + text.slice(from) : kept).trim();
}

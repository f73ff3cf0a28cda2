import { artifactsFolder } from '../../schema/release.js';
import { isPublishersWord, type ScorerMethod, scorerPath } from '../../schema/scorer.js';
import type { StudyFacts } from '../model/types.js';
import { listSources } from './arms.js';
import { distinct, listed } from './format.js';

export interface ScorerWords {
  name: string;
  scorer: ScorerMethod;
  what: string;
  /** Whether an audit can make its scores again. */
  trust: string;
  /** Its code or its rubric, where that is published. */
  source?: { label: string; path: string };
}

function describeKind(study: StudyFacts, { kind, program = [], model }: ScorerMethod): string {
  const tools = listed(distinct(listSources(study.arms).map(({ tool }) => tool)));
  const named = program.length > 0 ? ` (${program.join(' ')})` : '';
  const kinds: Record<ScorerMethod['kind'], string> = {
    'token-f1':
      'Token F1, as SQuAD defines it: how far the words of the answer and of the reference overlap.',
    'rouge-l': 'ROUGE-L: how much of the answer and of the reference is the same words in the same order.',
    module: `The publisher’s own code${named}, run in a sandbox.`,
    command: `A program that the publisher ran${named}.`,
    rubric: `A rating by the model ${model}, which was given the publisher’s rubric.`,
    imported: `A score that came with the imported runs${tools ? ` (${tools})` : ''}.`,
  };
  return kinds[kind];
}

function describeTrust(study: StudyFacts, scorer: ScorerMethod): string {
  if (isPublishersWord(scorer))
    return 'These scores are the publisher’s word: an audit recomputes the statistics from them, and cannot make them again.';
  return study.publish === 'text'
    ? 'Every audit scores the answers again.'
    : 'The answers are private, so only an audit with the publisher’s bundle scores them again.';
}

/** In the study's own order. */
export function listScorers(study: StudyFacts): ScorerWords[] {
  const scorers = Object.entries(study.method?.scorers ?? {}).sort(([, a], [, b]) => a.place - b.place);
  return scorers.map(([name, scorer]) => {
    const { kind, text, range, better } = scorer;
    const path = text && `${artifactsFolder(study.id)}/${scorerPath(kind, text)}`;
    const label = kind === 'module' ? 'Read its source.' : 'Read the rubric.';
    return {
      name,
      scorer,
      what: `${describeKind(study, scorer)} From ${range[0]} to ${range[1]}, and ${better} is better.`,
      trust: describeTrust(study, scorer),
      source: path && study.artifacts.some((file) => file.path === path) ? { label, path } : undefined,
    };
  });
}

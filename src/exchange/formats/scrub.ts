import { REDACTED } from '../../arms/redact.js';
import { asRecord } from '../../digest/json.js';
import type { JsonObject } from '../../schema/basics.js';

const SECRET_NAME = /(?:api|access|secret|private|subscription)[-_]?key|token$|secret|passw|authoriz|cookie/i;
const KEY_SHAPE = /\b(?:sk|gsk|xai|hf|ghp|pplx)[-_][\w-]{16,}|\bAIza[\w-]{30,}|(?<=\bBearer )[\w.+/=-]{8,}/g;
const WEB_ADDRESS = /\b((?:http|ws)s?:\/\/)(?:[^\s/@]*@)?([^\s?#"']*)[^\s"']*/g;
const FOLDERS =
  /(?<![\w./-]|\w:(?=\/\/))(?:file:\/\/|~?\/|\.\.?\/|[A-Za-z]:[\\/])(?:[^\s"'`:,;()<>]*[\\/])?/g;
const HOME = /(?:\/home\/|\/Users\/|[A-Za-z]:\\+Users\\+)[^\s/\\"']+|\/root(?=\/)/g;

// Only settings that shape an answer are kept. A seed is left out, since runs of one arm differ in it.
const RANDOMNESS = /temperature|top_?[pk]|(?:frequency|presence|repetition)_penalty|do_sample|num_beams/;
const LENGTH = /max_\w*tok(?:en)?s|verbosity|stop(?:_seqs|_sequences)?|until/;
const REASONING = /reasoning_(?:effort|tokens)|effort/;
const SAMPLING = new RegExp(`^(?:${RANDOMNESS.source}|${LENGTH.source}|${REASONING.source})$`, 'i');

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

/** The values of every setting that is named like a key, at any depth. */
export function findSecrets(settings: unknown, depth = 0): string[] {
  if (typeof settings !== 'object' || settings === null || depth > 12) return [];
  return Object.entries(settings).flatMap(([name, value]) => {
    if (typeof value !== 'string') return findSecrets(value, depth + 1);
    const bare = value.replace(/^(?:Bearer|Basic) /, '');
    // A word or a tokeniser's mark is no key, and hiding it would alter honest answers.
    return isSecretName(name) && /^[\w.+/=:~-]{8,}$/.test(bare) && /[^a-z]/i.test(bare) ? [bare] : [];
  });
}

export function collectSampling(...settings: unknown[]): JsonObject {
  const all = settings.flatMap((one) => Object.entries(asRecord(one)));
  return Object.fromEntries(
    all.filter(([name, value]) => SAMPLING.test(name) && value !== null),
  ) as JsonObject;
}

/** For text that people wrote or tools returned, where other paths may be the subject. */
export const withoutHome = (text: string): string => text.replace(HOME, '~').replace(KEY_SHAPE, REDACTED);

/** For names and error messages: a path keeps its last part, and an address loses its credentials and query. */
export function publicName(text: string): string {
  return withoutHome(text).replace(WEB_ADDRESS, '$1$2').replace(FOLDERS, '');
}

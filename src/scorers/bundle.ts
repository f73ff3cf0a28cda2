import { relative, resolve, sep } from 'node:path';
import { type BuildFailure, build } from 'esbuild';
import { findModule } from '../arms/sources.js';
import { LACKING, TRAP } from '../sandbox/limits.js';
import { TercetError } from '../schema/error.js';

const MOST_MEGABYTES = 5;
// esbuild replaces only a name that is not declared, which a search of the text could not tell.
const TRAPPED = Object.fromEntries(
  LACKING.filter((name) => !name.includes('.')).map((name) => [name, `${TRAP}.${name}`]),
);
const ASKED = new RegExp(`typeof ${TRAP}\\.(?=\\w+(?![\\w.[(]))`, 'g');

export const SANDBOX_ADVICE =
  'A module scorer has plain JavaScript and its input: no files, network, clock or chance. ' +
  'Do without, or make it a scorer of `kind: command`.';

function describeFailure({ errors: [first] = [], message }: BuildFailure, where: string): TercetError {
  const { text = message, location, notes = [] } = first ?? {};
  const isOfNode = /"node:/.test(text) || notes.some((note) => /built into node/.test(note.text));
  const name = /"[^"]+"/.exec(text)?.[0];
  const inFile = location && location.file !== '<stdin>' ? ` (${location.file}, line ${location.line})` : '';
  return new TercetError({
    code: isOfNode ? 'sandbox-lacks' : 'bad-module',
    what: isOfNode
      ? `The scorer imports ${name}, which the sandbox lacks${inFile}.`
      : `The scorer cannot be bundled: ${text}${inFile}.`,
    where,
    fix: isOfNode
      ? SANDBOX_ADVICE
      : 'Mend the module. Its default export, or the one named as in mine.ts#score, is a function of { question, context, reference, response, fields }. Another language needs `kind: command`.',
  });
}

/** A module and all that it imports, as one script that declares `scorer`. `files` went into it. */
export async function bundleModule(
  named: string,
  dir: string,
  where: string,
): Promise<{ text: string; files: string[] }> {
  const { file, name = 'default' } = findModule(named, dir, where);
  const path = JSON.stringify(`./${relative(dir, file).split(sep).join('/')}`);
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export { ${name} as default } from ${path};`, resolveDir: dir },
    absWorkingDir: dir,
    bundle: true,
    format: 'iife',
    globalName: 'scorer',
    platform: 'neutral',
    mainFields: ['module', 'main'],
    target: 'es2023',
    tsconfigRaw: {},
    define: TRAPPED,
    metafile: true,
    write: false,
    logLevel: 'silent',
  }).catch((failure: BuildFailure) => {
    throw describeFailure(failure, where);
  });
  // Asking whether something exists is no use of it.
  const text = outputFiles.map((output) => output.text.replace(ASKED, 'typeof ')).join('');
  if (text.length > MOST_MEGABYTES * 2 ** 20) {
    const what = `The scorer and its imports come to more than ${MOST_MEGABYTES} MB.`;
    throw new TercetError({ code: 'over-limit', what, where, fix: 'Import less, or use `kind: command`.' });
  }
  const inputs = Object.keys(metafile.inputs).filter((input) => input !== '<stdin>');
  return { text, files: inputs.map((input) => resolve(dir, input)) };
}

/** The globals that a bundle names and the sandbox lacks, on any path through it. */
export const listLacking = (bundle: string): string[] =>
  LACKING.filter((name) => new RegExp(`${TRAPPED[name] ?? name}\\b`).test(bundle));

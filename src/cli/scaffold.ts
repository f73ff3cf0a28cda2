import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { z } from 'zod';
import { PACKAGE_ROOT } from '../release/packages.js';
import { Arm } from '../schema/arm.js';
import { TercetError } from '../schema/error.js';
import { Study } from '../schema/study.js';
import { suggestName } from '../store/nearest.js';
import { studyIds } from '../store/workspace.js';

const SITE = `title: Our evaluations
description: Every number on this site can be recomputed from the files that it publishes.
# publisher: Your name
# url: https://example.org/evals/   # where it will be served
# logo: logo.svg
# accent: "#17457f"
`;

const GIT_LINES = {
  '.gitignore': ['/dist/', '/.dist-*/', '.env', 'node_modules/'],
  // A checkout on Windows would change the line ends of these files, and so their hashes.
  '.gitattributes': ['/runs/** -text', '/content/** -text'],
};

/** `arms` may also name files of arms, which are read before a study is parsed. */
const Files = z.union([z.string(), z.array(z.string())]);
const Written = Study.extend({
  arms: z.union([Files, z.record(Study.shape.arms.keyType, z.union([Arm, Files]))]),
});

/** For editors. */
export const studySchemaText = (): string =>
  `${JSON.stringify(z.toJSONSchema(Written, { io: 'input', target: 'draft-7', reused: 'ref' }), null, 2)}\n`;

function addLines(path: string, lines: string[]): boolean {
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const lacking = lines.filter((line) => !text.split(/\r?\n/).includes(line));
  if (lacking.length > 0) appendFileSync(path, `${/[^\n]$/.test(text) ? '\n' : ''}${lacking.join('\n')}\n`);
  return lacking.length > 0;
}

/** Gives the files that lacked a line. */
export const prepareForGit = (root: string): string[] =>
  Object.entries(GIT_LINES).flatMap(([path, lines]) => (addLines(join(root, path), lines) ? path : []));

function hasStudy(root: string): boolean {
  const content = join(root, 'content');
  return (
    existsSync(content) && readdirSync(content).some((name) => existsSync(join(content, name, 'study.yaml')))
  );
}

/** Each template's folder: the package's own studies, and those that are only templates. */
function listTemplates(): Map<string, string> {
  const studies = studyIds(PACKAGE_ROOT).map((id): [string, string] => [id, `content/${id}`]);
  const others = readdirSync(join(PACKAGE_ROOT, 'templates')).map((id): [string, string] => [
    id,
    `templates/${id}`,
  ]);
  return new Map([...studies, ...others]);
}

function listFiles(folder: string): string[] {
  return (
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      // A template's prose tells of the example's own results, which the user's will not match.
      .filter((name) => !name.endsWith('.md') && statSync(join(folder, name)).isFile())
      .map((name) => name.replaceAll(sep, '/'))
      .sort()
  );
}

/** Writes what a workspace lacks, and replaces nothing of the user's. Gives the paths written, and the new study. */
export function scaffold(root: string, template?: string): { files: string[]; study?: string } {
  const templates = listTemplates();
  if (template !== undefined && !templates.has(template)) {
    const what = `There is no template "${template}".`;
    throw new TercetError({
      code: 'unknown-template',
      what,
      where: '--template',
      fix: suggestName(template, [...templates.keys()]),
    });
  }
  const study = template ?? (hasStudy(root) ? undefined : 'quickstart');
  if (study && existsSync(join(root, 'content', study))) {
    throw new TercetError({
      code: 'study-exists',
      what: 'This folder already exists, and nothing was changed.',
      where: join(root, 'content', study),
      fix: 'Move it aside, or give `init` another folder.',
    });
  }

  const files: string[] = [];
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
    files.push(path);
  };
  const packaged = (path: string): string => readFileSync(join(PACKAGE_ROOT, path), 'utf8');
  const source = study && templates.get(study);
  for (const name of source ? listFiles(join(PACKAGE_ROOT, source)) : [])
    write(`content/${study}/${name}`, packaged(`${source}/${name}`));
  const shared = { 'content/site.yaml': SITE, 'content/methodology.md': packaged('content/methodology.md') };
  for (const [path, text] of Object.entries(shared)) if (!existsSync(join(root, path))) write(path, text);
  write('content/study.schema.json', studySchemaText());
  return { files: [...files, ...prepareForGit(root)], study };
}

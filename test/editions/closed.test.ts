import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { describeCheck } from '../../src/editions/check-words.js';
import { EDITIONS, editionOf, NEWEST } from '../../src/editions/index.js';
import { ROOT } from '../support/needs.js';

/** The hash of each closed edition's source. */
const PINS = {
  1: '11f5a45a4e9da006fa376fb67f00b903b9a5e9f84cb3e966e1fba5c7323c7244',
  2: '5847a14919094723fdf72377b074a6a01bbf7890a4739bc19ee62f22783363b5',
};

/** Constants of stored formats that editions from 2 on import, and that are pinned with them. */
const STORED_WORDS = /^schema\/(choices|not-scored)\./;

const ADVICE = `A closed edition was changed. Published sites are audited with this very code, so undo the change.
Make it in the next edition instead: see "Changing a result" in docs/architecture.md.`;

const SOURCES = new Map(
  readdirSync(join(ROOT, 'src'), { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.(ts|js|astro)$/.test(path))
    .sort()
    .map((path) => [path, readFileSync(join(ROOT, 'src', path), 'utf8').replaceAll('\r\n', '\n')]),
);

function hashEdition(number, sources = SOURCES) {
  const own = [...sources].filter(
    ([path]) => path.startsWith(`editions/${number}/`) || (number > 1 && STORED_WORDS.test(path)),
  );
  return createHash('sha256').update(JSON.stringify(own)).digest('hex');
}

const numberAt = (path) => Number(/^editions\/(\d+)\//.exec(path)?.[1]);
const BY_ENGINE =
  /\\[pP]\{|\.(?:to(?:Locale)?(?:Lower|Upper)Case|normalize|localeCompare|toLocaleString)\(|\bIntl\b|Math\.(?:a?(?:sin|cos|tan)h?|atan2|exp|expm1|log|log1p|log2|log10|pow|cbrt|hypot)\(/;

/** What a file imports that it must not, and where it leaves a result to the engine. */
function findFaults(path, text) {
  const own = numberAt(path);
  const file = ts.createSourceFile(path, own ? text : '', ts.ScriptTarget.Latest, true);
  const faults = [];
  if (!own && !text.includes('editions/')) return faults;
  for (const { fileName, pos } of ts.preProcessFile(text, true, true).importedFiles) {
    const target = fileName.startsWith('.') ? posix.join(posix.dirname(path), fileName) : fileName;
    const isType = file.statements.find((one) => one.pos <= pos && pos < one.end)?.importClause?.isTypeOnly;
    const isAllowed = own
      ? numberAt(target) <= own ||
        /^(digest\/|zod$)/.test(target) ||
        (own > 1 && STORED_WORDS.test(target)) ||
        (isType && !numberAt(target))
      : path.startsWith('editions/') || !/^editions\/(\d|parts)/.test(target);
    if (!isAllowed) faults.push(`${path} imports ${fileName}`);
  }
  if (!own || path.includes('/portable/')) return faults;
  const visit = (node) => {
    const isPower = node.operatorToken?.getText().startsWith('**');
    if (isPower && !/^(\d+n|BigInt\()|\dn$/.test(node.getText())) faults.push(`${path} uses ** on floats`);
    ts.forEachChild(node, visit);
  };
  visit(file);
  const [found] = BY_ENGINE.exec(ts.createPrinter({ removeComments: true }).printFile(file)) ?? [];
  return found ? [...faults, `${path} uses ${found}`] : faults;
}

describe('a closed edition', () => {
  it.each(Object.keys(PINS))('is never edited: edition %s', (number) => {
    expect(hashEdition(number), ADVICE).toBe(PINS[number]);
  });

  it('loses its pin when one byte changes', () => {
    const path = 'editions/1/grading/judge.ts';
    const edited = new Map(SOURCES).set(path, SOURCES.get(path).replace('question.', 'question,'));
    expect(hashEdition(1, edited)).not.toBe(hashEdition(1));
  });

  it('is every edition but the newest', () => {
    expect(EDITIONS.slice(0, -1).filter(({ number }) => !(number in PINS))).toEqual([]);
  });
});

describe('every edition', () => {
  it('keeps the QuickJS that its module scorers ran in', () => {
    const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    const versions = Object.entries(dependencies).flatMap(([name, version]) =>
      /quickjs/.test(name) ? version : [],
    );
    expect(versions, 'Another version may give other scores, and fail audits.').toEqual(['0.32.0', '0.32.0']);
  });

  it('is reached through editionOf, runs only its own code, and leaves no result to the engine', () => {
    expect([...SOURCES].flatMap(([path, text]) => findFaults(path, text))).toEqual([]);
  });

  it('is seen to break those rules in a bad sample', () => {
    const sample = `import { two } from '../2/index.js';
      import { OUTCOMES } from '../../schema/outcome.js';
      import type { Outcome } from '../../schema/outcome.js';
      export const step = (text) => 10 ** text.toLowerCase().length;`;
    expect(findFaults('editions/1/bad.ts', sample)).toEqual([
      'editions/1/bad.ts imports ../2/index.js',
      'editions/1/bad.ts imports ../../schema/outcome.js',
      'editions/1/bad.ts uses ** on floats',
      'editions/1/bad.ts uses .toLowerCase(',
    ]);
    expect(findFaults('run/bad.ts', "import { one } from '../editions/1/index.js';")).toHaveLength(1);
  });

  it.each(EDITIONS)(
    'has words for its checks, and asks an arm as the newest does: edition $number',
    (edition) => {
      for (const { id } of edition.checks) expect(describeCheck(id).title).not.toBe('');
      for (const { id, defaults } of edition.kinds) {
        expect(NEWEST.kinds.find((kind) => kind.id === id).defaults).toEqual(defaults);
      }
    },
  );

  it('that this tercet lacks is refused, with the way forward', () => {
    expect(() => editionOf(NEWEST.number + 1)).toThrow(
      expect.objectContaining({ code: 'unknown-edition', fix: expect.stringMatching(/Install a newer/) }),
    );
    expect(() => editionOf('latest')).toThrow('This tercet has no edition "latest" of the rules.');
  });
});

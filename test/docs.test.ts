import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { describe, expect, it } from 'vitest';
import { COMMANDS } from '../src/cli/commands/index.js';
import { studySchemaText } from '../src/cli/scaffold.js';
import { NEWEST } from '../src/editions/index.js';
import { Dataset, Study } from '../src/schema/study.js';
import { followGuide } from './support/guide.js';
import { ROOT } from './support/needs.js';
import { served } from './support/scripted.js';
import { reworded } from './support/workspace.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true }).flatMap((name) =>
    name.endsWith('.md') ? `docs/${name}` : [],
  ),
];
const withoutCode = (text) => text.replace(/```.*?```/gs, '');
const anchorsOf = (path) =>
  [...withoutCode(read(path)).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const program = new Command();
for (const declare of COMMANDS) declare(program);

describe('the manual', () => {
  it('has no broken link', () => {
    const broken = PAGES.flatMap((page) =>
      [
        ...withoutCode(read(page))
          .replace(/`[^`\n]*`/g, '')
          .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
      ]
        .filter(([, file, anchor]) => {
          const target = file ? join(dirname(page), file) : page;
          return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
        })
        .map(([link]) => `${page}: ${link}`),
    );
    expect(broken).toEqual([]);
  });

  it('is listed whole in the README', () => {
    expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
  });

  it('stays under 24,000 words, as `wc -w` counts them', () => {
    expect(PAGES.flatMap((page) => read(page).match(/\S+/g)).length).toBeLessThan(24_000);
  });

  it('names every command, check and key of a study', () => {
    const lacking = (page, names) => names.filter((name) => !new RegExp(`\`${name}[\` ]`).test(page));
    expect(
      lacking(
        read('docs/commands.md'),
        program.commands.map((command) => command.name()),
      ),
    ).toEqual([]);
    expect(
      lacking(
        read('docs/checks.md'),
        NEWEST.checks.map(({ id }) => id),
      ),
    ).toEqual([]);
    expect(
      lacking(
        read('docs/study.md') + read('docs/datasets.md'),
        Object.keys({ ...Study.shape, ...Dataset.shape }),
      ),
    ).toEqual([]);
  });

  it('uses only options that exist', () => {
    const unknown = PAGES.flatMap((page) =>
      [...read(page).matchAll(/tercet ([a-z]+)( [^`\n|#]*)/g)].flatMap(([, name, rest]) => {
        const flags = program.commands
          .find((command) => command.name() === name)
          ?.options.map(({ long }) => long);
        const used = flags ? (rest.match(/(?<= )--[a-z-]+/g) ?? []) : [];
        return used
          .filter((flag) => flag !== '--help' && !flags.includes(flag))
          .map((flag) => `${page}: ${name} ${flag}`);
      }),
    );
    expect(unknown).toEqual([]);
  });

  it.skipIf(process.platform === 'win32')('has a walk-through whose commands work', async () => {
    const server = await served(
      (_, { prompt }) => `${/express/.test(prompt) ? 'I cannot tell.' : '30'}${reworded()}`,
      { delayMs: 60 },
    );
    const { space, stdout } = await followGuide('docs/walkthrough.md', server);
    expect(stdout).toContain('3 of 6 (50.0%)');
    expect(space.read('my-evals/dist/support/index.html')).toContain('the assistant invented an answer in');
  });
});

describe('--help', () => {
  it.each(program.commands.map((command) => [command.name(), command]))(
    'gives an example of %s',
    (name, command) => {
      let text = '';
      command.configureOutput({ writeOut: (part) => (text += part) }).outputHelp();
      expect(text).toMatch(new RegExp(`Examples?:\\n.*tercet ${name}`));
    },
  );
});

describe("the study's JSON Schema", () => {
  it('is current; `npx tercet init` writes it again', () => {
    expect(read('content/study.schema.json')).toBe(studySchemaText());
  });
});

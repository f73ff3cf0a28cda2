import { describe, expect, it } from 'vitest';
import { findImages } from '../../src/prose/parse.js';
import { renderProse } from '../../src/prose/render.js';
import { visible } from '../../src/prose/visible.js';

const CLAIM = {
  id: 'a.invented',
  unit: 'rate',
  count: 9,
  of: 30,
  mean: 0.3,
  min: 0.2,
  max: 0.4,
  questions: 10,
  runs: [],
};

const render = (markdown) =>
  renderProse(markdown, {
    name: 'content/s/notes.md',
    prefix: 'notes',
    find: (id) =>
      id === CLAIM.id
        ? { claim: CLAIM, reference: 's/a.invented', href: '/s/claims/a.invented/' }
        : { code: 'unknown-claim', what: `No ${id}.`, fix: 'Mend it.' },
    image: (address) => (address === 'dot.png' ? '/source/files/abc.png' : undefined),
    link: (address) => `/base${address}`,
  });
const failure = (markdown) => {
  try {
    render(markdown);
  } catch ({ code, where }) {
    return { code, where };
  }
};

describe('prose', () => {
  it('renders a cited claim as a link to its page', () => {
    expect(render('It invented {{ a.invented }}.').html).toBe(
      '<p>It invented <a data-claim="s/a.invented" href="/s/claims/a.invented/">9 of 30 (30.0%)</a>.</p>',
    );
  });

  it.each(['|', '\\|'])('cites one part of a claim inside a table, with %s', (bar) => {
    const { html } = render(`| Band |\n|---|\n| {{a.invented${bar}band}} |`);
    expect(html).toContain('data-part="band" href="/s/claims/a.invented/">20.0% to 40.0%</a></td>');
  });

  it('puts no link inside a link', () => {
    expect(render('[{{a.invented}}](https://example.org)').html).toMatch(/<a href="[^"]+"><span data-claim/);
  });

  it('leaves braces in code as they are', () => {
    expect(render('`{{no|claim}}`\n\n    {{nor.this}}').html).toMatch(/{{no\|claim}}.*{{nor\.this}}/s);
  });

  it.each([
    ['a later line of a paragraph', 'One.\n\nTwo\nthree {{b.wrong}}', 4],
    ['Windows line ends', 'One.\r\n\r\n{{b.wrong}}', 3],
    ['front matter', '---\ntitle: x\n---\n{{b.wrong}}', 4],
    ['a footnote', 'A[^1]\n\nB\n\n[^1]: {{b.wrong}}', 5],
    ['raw HTML', 'A\n\n<div>\n<b>{{b.wrong}}</b>\n</div>', 4],
    ['the same words in code above it', '`{{b.wrong}}`\n\n{{b.wrong}}', 3],
  ])('names the file and line of an unknown claim with %s', (_, markdown, line) => {
    expect(failure(markdown)).toEqual({ code: 'unknown-claim', where: `content/s/notes.md, line ${line}` });
  });

  it('refuses a part that the claim lacks', () => {
    expect(failure('{{a.invented|verdict}}').code).toBe('unknown-claim-part');
  });

  it.each(['42%', '4.5 %', '12 percent', '3 of 4', '1,200 out of 4,000'])('warns of a typed %s', (figure) => {
    const [warning, ...others] = render(`Intro.\n\nWe saw ${figure} here.`).warnings;
    expect(warning.text).toContain(`content/s/notes.md, line 3: "${figure}"`);
    expect(others).toEqual([]);
  });

  it('does not warn of a cited claim, a figure from elsewhere, code or the name of the interval', () => {
    const { html, warnings } = render(
      '{{a.invented}}, {{elsewhere: 3 of 4}}, `50%` and a 95% interval in 2026.',
    );
    expect(warnings).toEqual([]);
    expect(html).toContain('<span class="elsewhere">3 of 4</span>');
  });

  it('keeps harmless HTML, and drops scripts, handlers, styles and a forged claim', () => {
    const { html } = render(
      '<b onclick="x()" style="color:red" data-claim="s/a.invented">hi</b><script>x()</script><iframe src="/"></iframe> [a](javascript:x())',
    );
    expect(html).toBe('<p><b>hi</b> <a>a</a></p>');
  });

  it('gives footnotes ids of their own, and links that reach them', () => {
    const { html } = render('A[^n]\n\n[^n]: Note.');
    const targets = [...html.matchAll(/href="#([^"]+)"/g)].map(([, id]) => id);
    expect(targets).toEqual(['notes-fn-n', 'notes-fnref-n']);
    for (const id of targets) expect(html).toContain(`id="${id}"`);
  });

  it('starts headings at the second level and skips none', () => {
    expect(render('# A\n#### B\n# C').html.match(/<h\d/g)).toEqual(['<h2', '<h3', '<h2']);
  });

  it('shows a local image, and turns a remote one into a link with a warning', () => {
    const markdown = '![Dot](dot.png)\n\n![Far](https://example.org/far.png)';
    const { html, warnings } = render(markdown);
    expect(findImages(markdown)).toEqual([{ address: 'dot.png', line: 1 }]);
    expect(html).toContain('<img src="/source/files/abc.png" alt="Dot">');
    expect(html).toContain('<a href="https://example.org/far.png">Far</a>');
    expect(warnings.map(({ code }) => code)).toEqual(['remote-image']);
  });
});

it('writes out characters that a page would hide, and keeps line breaks and emoji', () => {
  expect(visible('a\u0000b\u202e\r\nc\t😀\ud800')).toBe('a\\u0000b\\u202e\nc\t😀\\ud800');
});

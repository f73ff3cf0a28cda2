import { formatClaim } from '../../../claims/format.js';
import type { Claim } from '../../../schema/claim.js';
import type { Faults } from '../../report/faults.js';
import { MARKUP, WITHHELD } from '../markup.js';
import { checkLabel, checkMark, type Misplaced, readScales, type Scales } from './chart.js';
import { findResults } from './results.js';
import {
  attribute,
  collectText,
  type Element,
  hiding,
  isElement,
  type Node,
  parsePage,
  squeezed,
} from './tree.js';

/** What pages are held to. */
export interface Truth {
  /** The recomputed claims, by `<study>/<claim>`. */
  claims: ReadonlyMap<string, Claim>;
  /** The recomputed chance levels as pages show them, by study. */
  chances?: ReadonlyMap<string, string>;
  /** Studies whose claims could not be recomputed. A fault says why, so their numbers need none each. */
  unknown: ReadonlySet<string>;
  /** Figures in titles, reasons and labels, which pages repeat as text. */
  stated: ReadonlySet<string>;
  /** Figures that the claims give, which metadata may repeat with no mark. */
  claimed: ReadonlySet<string>;
}

export interface PageResult {
  /** The claims that it shows as text. */
  shown: Set<string>;
  numbers: number;
  marks: number;
}

interface Place {
  quoted: boolean;
  hidden?: string;
  axis?: string;
  scales: Scales;
}

const INLINE = new Set(
  'a abbr b bdi bdo data em font i ins mark s small span strong sub sup tspan u'.split(' '),
);
const LABELS = new Set(['aria-label', 'alt', 'title', 'content']);
const METADATA = new Set(['title', 'desc', 'script']);

/** What could make a page show other text than it holds. tercet's pages have none of it. */
function activeContent(element: Element): string | undefined {
  const { tagName, attrs } = element;
  if (['style', 'iframe', 'object', 'embed', 'base', 'template'].includes(tagName)) return `<${tagName}>`;
  const handler = attrs.find(({ name }) => name.startsWith('on'));
  if (handler) return `${handler.name}="…"`;
  if (attribute(element, 'http-equiv')?.toLowerCase() === 'refresh') return 'a redirect';
  const script = tagName === 'script' && attribute(element, 'type') !== 'application/ld+json';
  if (!script && !(tagName === 'link' && attribute(element, 'rel') === 'stylesheet')) return undefined;
  const source = attribute(element, script ? 'src' : 'href');
  if (source === undefined) return 'an inline script';
  return /^(?!\/\/)[\w./~%@+-]+$/.test(source) ? undefined : source;
}

class PageReader {
  readonly result: PageResult = { shown: new Set(), numbers: 0, marks: 0 };
  /** Visible text that is neither a claim nor quoted, and text that only labels or describes. */
  loose = '';
  metadata = '';

  constructor(
    private readonly path: string,
    private readonly truth: Truth,
    private readonly faults: Faults,
  ) {}

  visit(node: Node, outer: Place): void {
    if (!isElement(node)) {
      if (!outer.quoted) this.loose += collectText(node).replaceAll('\n', ' ');
      return;
    }
    const place: Place = {
      quoted: outer.quoted || attribute(node, MARKUP.quoted) !== undefined,
      hidden: outer.hidden ?? hiding(node),
      axis: attribute(node, MARKUP.axis) ?? outer.axis,
      scales: readScales(node, outer.scales),
    };
    const active = activeContent(node);
    // A badge or a chart is a file of its own, with no style sheet to link.
    if (active && !(active === '<style>' && this.path.endsWith('.svg'))) {
      this.faults.add(
        'active-content',
        this.path,
        'The page holds something that could change what it shows.',
        { expected: 'nothing', found: active },
      );
    }
    // A page's description is what a shared link shows, so it is never taken for a quotation.
    const describes =
      node.tagName === 'meta' && node.attrs.some(({ value }) => /^(og:)?description$/.test(value));
    if (describes || !place.quoted)
      for (const { name, value } of node.attrs) if (LABELS.has(name)) this.metadata += `${value}\n`;
    if (attribute(node, MARKUP.mark) !== undefined) this.mark(node, place);

    const chance = attribute(node, MARKUP.chance);
    const reference = attribute(node, MARKUP.claim) ?? (chance && `${chance}/chance`);
    const apart = reference !== undefined || !INLINE.has(node.tagName);
    if (apart) this.loose += '\n';
    if (reference !== undefined) {
      this.number(node, reference, place);
    } else if (node.tagName === 'text' && (place.axis === 'x' || place.axis === 'y')) {
      this.report(checkLabel(node, place.axis, place.scales));
    } else if (METADATA.has(node.tagName)) {
      if (!place.quoted) this.metadata += `${collectText(node)}\n`;
    } else if (node.tagName !== 'style') {
      for (const child of node.childNodes) this.visit(child, place);
    }
    if (apart) this.loose += '\n';
  }

  private isUnknown(reference = ''): boolean {
    return this.truth.unknown.has(reference.split('/')[0] ?? '');
  }

  private report(misplaced: Misplaced | undefined): void {
    if (misplaced) this.faults.add('wrong-chart', this.path, misplaced.what, misplaced);
  }

  private mark(element: Element, { scales, hidden }: Place): void {
    if (this.isUnknown(attribute(element, MARKUP.along.x) ?? attribute(element, MARKUP.along.y))) return;
    this.result.marks++;
    this.report(checkMark(element, scales, (reference) => this.truth.claims.get(reference)));
    if (hidden) this.report({ what: 'A mark of a chart may be hidden.', expected: 'nothing', found: hidden });
  }

  private number(element: Element, reference: string, place: Place): void {
    if (this.isUnknown(reference)) return;
    const claim = this.truth.claims.get(reference);
    const part = attribute(element, MARKUP.part) ?? 'full';
    const chance = this.truth.chances?.get(attribute(element, MARKUP.chance) ?? '');
    const expected = claim ? (formatClaim(claim, part) ?? `no part "${part}"`) : (chance ?? WITHHELD);
    const siblings = element.parentNode?.childNodes ?? [];
    const beside = (step: number): string => {
      const node = siblings[siblings.indexOf(element) + step];
      return node && !isElement(node) ? collectText(node) : '';
    };
    // A digit just outside the element reads as part of its number.
    const found =
      (/\d$/.exec(beside(-1))?.[0] ?? '') +
      squeezed(collectText(element)) +
      (/^\d/.exec(beside(1))?.[0] ?? '');
    if (found !== expected) {
      this.faults.add('wrong-number', this.path, `The page misstates ${reference}.`, { expected, found });
    }
    const within = (node: Node): string | undefined =>
      isElement(node)
        ? (hiding(node) ?? activeContent(node) ?? node.childNodes.map(within).find(Boolean))
        : undefined;
    const hidden = place.hidden ?? within(element);
    if (hidden) {
      this.faults.add('hidden-number', this.path, `The page may hide ${reference} from a reader.`, {
        expected: 'nothing that hides it',
        found: hidden,
      });
    }
    this.result.numbers++;
    this.result.shown.add(reference);
  }
}

/** Holds an .html or .svg file to the claims. */
export function checkPage(path: string, text: string, truth: Truth, faults: Faults): PageResult {
  const reader = new PageReader(path, truth, faults);
  for (const node of parsePage(text, path)) reader.visit(node, { quoted: false, scales: {} });

  const unstated = (within: string): string[] => findResults(within).filter((one) => !truth.stated.has(one));
  for (const found of unstated(reader.loose)) {
    faults.add('unmarked-number', path, 'The page shows a result that names no claim.', {
      expected: `an element with ${MARKUP.claim}`,
      found,
    });
  }
  const described = truth.unknown.size > 0 ? [] : unstated(reader.metadata);
  for (const found of described.filter((figure) => !truth.claimed.has(figure))) {
    faults.add(
      'wrong-number',
      path,
      "The page's title, labels or metadata give a result that is no claim's.",
      { expected: 'a published claim', found },
    );
  }
  return reader.result;
}

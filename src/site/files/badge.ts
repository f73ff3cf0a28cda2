import { MARKUP } from '../../audit/site/markup.js';
import { formatClaim } from '../../claims/format.js';
import { escapeMarkup } from '../../prose/visible.js';
import type { Claim } from '../../schema/claim.js';
import { OUTCOME_IDS } from '../../schema/outcome.js';
import { hex } from '../charts/palette.js';
import { estimateWidth } from '../charts/text.js';
import type { StudyFacts } from '../model/types.js';
import { chooseBig, findingText } from '../words/finding.js';
import { distinct, shortened } from '../words/format.js';
import { claimName } from '../words/lookup.js';
import { findModel } from '../words/systems.js';

/** A badge always has its model and its denominator: the count over its total, or else the number of questions. */
export function renderBadge(study: StudyFacts, claim: Claim): string {
  const marked = (part: string): string => {
    const attributes = `${MARKUP.claim}="${study.id}/${claim.id}" ${MARKUP.part}="${part}"`;
    return `<tspan ${attributes}>${escapeMarkup(formatClaim(claim, part) ?? '')}</tspan>`;
  };
  const part = chooseBig(claim);
  const value =
    part === 'slash'
      ? marked(part)
      : `${marked(part === 'mean' ? 'full' : part)}, n = ${marked('questions')}`;
  const name = claimName(study, claim);
  const models = distinct(
    [claim.arm, claim.against ?? []].flat().flatMap((arm) => findModel(study, arm) ?? []),
  );
  const system = study.simulated ? ['simulation'] : models.filter((model) => !name.includes(model));
  const label = shortened(system.length > 0 ? `${name} (${system.join(', ')})` : name, 200);
  const [left, right] = [
    estimateWidth(label, 12) + 16,
    estimateWidth(value.replace(/<[^>]+>/g, ''), 12) + 16,
  ];
  const stripe = hex(OUTCOME_IDS.find((id) => id === claim.metric) ?? 'muted');
  const text = (x: number, width: number, fill: string): string =>
    `x="${x + 8}" y="16" textLength="${width - 16}" lengthAdjust="spacingAndGlyphs" fill="${fill}"`;
  const width = left + right + 4;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="24" viewBox="0 0 ${width} 24" `,
    'role="img" font-family="Helvetica, Arial, sans-serif" font-size="12">',
    `<title>${escapeMarkup(findingText(study, claim))}</title>`,
    `<rect width="${width}" height="24" fill="${hex('wash')}"/><rect width="4" height="24" fill="${stripe}"/>`,
    `<rect x="${left + 4}" width="${right}" height="24" fill="${hex('ink')}"/>`,
    `<text ${text(4, left, hex('ink'))} ${MARKUP.quoted}="">${escapeMarkup(label)}</text>`,
    `<text ${text(left + 4, right, hex('paper'))}>${value}</text>`,
    '</svg>\n',
  ].join('');
}

import { findClaim } from '../../claims/lookup.js';
import { locateClaim } from '../../schema/claim-address.js';
import { claimRows, renderCsv } from '../files/csv.js';
import type { Output } from '../files/output.js';
import type { Chart, StudyFacts } from '../model/types.js';
import { listSourceLines } from '../words/systems.js';
import { type Datum, Drawing, WIDTHS, type Width } from './drawing.js';
import { type Block, drawSpreads } from './spreads.js';
import { buildSpec, drawn, inlineSvg, standaloneSvg } from './svg.js';

/** Draws a chart, and gives the rows of its download. */
type Draw = (drawing: Drawing) => Datum[];

/** Turns a study's drawings into charts for its page, and writes each one's SVG, data and spec. */
export class Printer {
  constructor(
    private readonly study: StudyFacts,
    private readonly base: string,
    private readonly output: Output,
  ) {}

  private readonly link = (reference: string): string => {
    const claim = findClaim(this.study, reference.slice(this.study.id.length + 1));
    return this.base + (claim ? locateClaim(this.study, claim) : '');
  };

  /** For a page alone, with no files. */
  async sketch(title: string, width: Width, draw: (drawing: Drawing) => unknown): Promise<string> {
    const drawing = new Drawing(this.study.id, width);
    draw(drawing);
    return inlineSvg(await drawn(drawing), WIDTHS[width], title, this.link);
  }

  async print(id: string, title: string, draw: Draw): Promise<Chart> {
    const { study, output } = this;
    const drawing = new Drawing(study.id, 'wide');
    const data = draw(drawing);
    const picture = await drawn(drawing);
    const path = `${study.folder}/charts/${id}`;
    output.write(`${path}.svg`, standaloneSvg(picture, WIDTHS.wide, title, listSourceLines(study)));
    output.write(`${path}.csv`, renderCsv(data));
    output.write(`${path}.vl.json`, `${JSON.stringify({ ...buildSpec(drawing), description: title })}\n`);
    const wide = inlineSvg(picture, WIDTHS.wide, title, this.link);
    return { id, title, wide, narrow: await this.sketch(title, 'narrow', draw) };
  }

  printSpreads(id: string, title: string, blocks: Block[]): Promise<Chart> {
    const claims = blocks.flatMap(({ rows }) =>
      rows.flatMap(({ claim, rank }) => [claim, rank ?? []].flat()),
    );
    return this.print(id, title, (drawing) => {
      drawSpreads(drawing, blocks);
      return claimRows(this.study.id, claims);
    });
  }
}

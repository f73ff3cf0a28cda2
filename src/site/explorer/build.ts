import type { Output } from '../files/output.js';
import { chooseLimit, Parts } from '../files/parts.js';
import { readExplorer } from '../model/explorer.js';
import { explored } from '../model/sample.js';
import type { OpenStudy } from '../model/study.js';
import { armName, groupName } from '../words/lookup.js';
import { listArms } from './arms.js';
import type { Catalogue, Entry } from './catalogue.js';
import { listShows, Marker } from './marks.js';
import type { ExplorerModel, QuestionModel } from './question.js';
import { readTexts } from './texts.js';

export const NO_EXPLORER: ExplorerModel = {
  explorer: [],
  catalogue: { arms: [], groups: [], shows: [], marks: [], questions: [] },
  catalogueFiles: [],
};

/** It has every question that counts, with a page or without, so that its counts are the claims' own. */
async function buildCatalogue(study: OpenStudy, pages: QuestionModel[]): Promise<Catalogue> {
  const { facts, roster, slices } = study;
  const arms = listArms(study);
  const shows = listShows(study, arms);
  const marker = new Marker(study, arms, shows);
  const { byIndex, cutAt } = await readTexts(study, arms, pages);
  const paged = new Set(pages.map(({ key }) => key));
  const slugs = new Map(slices.map(({ group, suffix }) => [group, suffix.slice(1) || undefined]));
  const questions = slices[0].indexes.map((index): Entry => {
    const { key = '', group, answerable = true } = roster.commitments[index] ?? {};
    return {
      key,
      number: index + 1,
      group: slugs.get(group),
      answerable,
      hasPage: paged.has(key) || undefined,
      ...marker.markQuestion(index, key),
      text: byIndex.get(index),
    };
  });
  let place = 0;
  return {
    arms: arms.map(({ id, isEarlier, runs }) => ({
      id,
      name: armName(facts, id),
      isEarlier,
      places: runs.map(() => place++),
    })),
    groups: facts.groups.map(({ slug, label }) => ({ slug, name: groupName(label) })),
    groupBy: facts.method?.questions.groupBy,
    shows,
    marks: marker.marks,
    cutAt,
    questions: questions.sort((a, b) => Number(!a.hasPage) - Number(!b.hasPage)),
  };
}

function writeCatalogue({ facts }: OpenStudy, { questions, ...rest }: Catalogue, output: Output): string[] {
  const frame = {
    head: `${JSON.stringify(rest).slice(0, -1)},"questions":[\n`,
    between: ',\n',
    tail: '\n]}\n',
  };
  const file = new Parts(output, `${facts.folder}/questions/search.json`, frame, chooseLimit(facts));
  for (const entry of questions) file.add(JSON.stringify(entry));
  return file.end().map(({ path }) => path);
}

/** Reads the questions that get pages, and publishes the catalogue of them all. */
export async function buildExplorer(study: OpenStudy, output: Output): Promise<ExplorerModel> {
  const explorer = await readExplorer(study, explored(study));
  const catalogue = await buildCatalogue(study, explorer);
  return { explorer, catalogue, catalogueFiles: writeCatalogue(study, catalogue, output) };
}

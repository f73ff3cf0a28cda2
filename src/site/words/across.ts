import type { Claim } from '../../schema/claim.js';
import type { ArmModel, StudyModel } from '../model/types.js';
import { isProgram } from './arms.js';
import { findClaim, findReviewed, mainClaims, passingArms } from './lookup.js';
import { isScore } from './measures.js';
import { listStandings } from './ranking.js';
import { findModel } from './systems.js';

interface Cell {
  claim: Claim;
  rank?: Claim;
}

interface Column {
  study: StudyModel;
  /** By the name of each system. */
  cells: Map<string, Cell>;
}

export interface Across {
  columns: Column[];
  rows: string[];
}

/** A model is one row in every study, unless a study sets it up in several ways. */
function nameRow(study: StudyModel, arm: ArmModel): string {
  const model = isProgram(arm) ? undefined : findModel(study, arm.id);
  if (!model) return arm.name;
  const isShared = passingArms(study).some((other) => other !== arm && findModel(study, other.id) === model);
  return isShared ? `${model}, as “${arm.name}”` : model;
}

/** What the study ranks on, or else what it would. */
function buildColumn(study: StudyModel): Column {
  const standings = listStandings(study);
  const own = mainClaims(study, 'own');
  const metric = (own.find((claim) => claim.metric === 'correct') ?? own.find(isScore))?.metric;
  const cells = passingArms(study).flatMap((arm): [string, Cell][] => {
    const claim = findClaim(study, `${arm.id}.${metric}`);
    const cell =
      standings.find(({ rank }) => rank.arm === arm.id) ??
      (claim && { claim: findReviewed(study, claim) ?? claim });
    return cell ? [[nameRow(study, arm), cell]] : [];
  });
  return { study, cells: new Map(cells) };
}

/** Each system on each benchmark: the leaderboards, and the studies that share two systems with another. */
export function tabulateAcross(studies: StudyModel[]): Across | undefined {
  const all = studies.filter(({ simulated }) => !simulated).map(buildColumn);
  const sharesTwo = (one: Column, other: Column): boolean =>
    one !== other && [...one.cells.keys()].filter((name) => other.cells.has(name)).length > 1;
  const columns = all.filter(
    (one) => listStandings(one.study).length > 0 || all.some((other) => sharesTwo(one, other)),
  );
  if (columns.length < 2) return undefined;
  // Scores of different benchmarks do not add up, so the rows are in no order of merit.
  const rows = [...new Set(columns.flatMap(({ cells }) => [...cells.keys()]))];
  return { columns, rows: rows.sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1)) };
}

import { stripSeries } from '../../claims/lookup.js';
import { type Phrase, phrase } from '../../prose/phrase.js';
import type { ArmModel, StudyFacts } from '../model/types.js';
import { describeNature, isProgram, nameModel } from './arms.js';
import { listCaveats } from './caveats.js';
import { capitalised, counted, day, listed } from './format.js';
import { armName, cleanRuns, findClaim, findSeries, grouped, passingArms } from './lookup.js';

/** Names beyond this many are counted, and the page lists them further down. */
const MOST_NAMED = 3;

const squash = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The model behind an arm, or behind one of its series. A simulation has none. */
export function findModel(study: StudyFacts, name: string): string | undefined {
  const arm = study.arms.find(({ id }) => id === stripSeries(name));
  if (study.simulated || !arm) return undefined;
  const series = findSeries(study, name);
  return series && !series.isCurrent ? series.system.model : nameModel(arm);
}

/** The arm's model, where its name does not say so already. */
export function findOtherModel(study: StudyFacts, id: string): string | undefined {
  const model = findModel(study, id);
  return model && squash(model) !== squash(armName(study, id)) ? model : undefined;
}

/** In quotes, since an arm may be called "No gate" or "always". */
export const quoteArm = (study: StudyFacts, id: string): Phrase => phrase`“${{ name: armName(study, id) }}”`;

/** The subject of a sentence, with its model. It is true whatever the arm is called. */
export function nameSystem(study: StudyFacts, id: string): Phrase {
  const arm = study.arms.find((one) => one.id === stripSeries(id));
  const [name, model] = [quoteArm(study, id), findModel(study, id)];
  if (study.simulated) return phrase`the simulated system ${name}`;
  if (arm && isProgram(arm))
    return phrase`the program ${name}${model ? `, which reports using ${model},` : ''}`;
  if (!model) return phrase`the system ${name}`;
  return findOtherModel(study, id)
    ? phrase`the model ${model}, set up as ${name},`
    : phrase`the model ${{ name: model }}`;
}

function listSubjects(study: StudyFacts, arms: ArmModel[]): { text: string; count: number } {
  if (study.simulated) return { text: 'a simulated system', count: 1 };
  const programs = arms.filter(isProgram);
  const models = [...new Set(arms.flatMap((arm) => (isProgram(arm) ? [] : (nameModel(arm) ?? []))))];
  const unnamed = arms.filter((arm) => !isProgram(arm) && !nameModel(arm));
  const some = (items: unknown[], noun: string): string[] =>
    items.length === 0 ? [] : [items.length === 1 ? `a ${noun}` : counted(items.length, noun)];
  const isNamed = models.length > 0 && models.length <= MOST_NAMED;
  const named = isNamed
    ? [`the model${models.length > 1 ? 's' : ''} ${listed(models)}`]
    : some(models, 'model');
  const text = listed([...named, ...some(programs, 'program'), ...some(unnamed, 'system')]);
  return { text, count: models.length + programs.length + unnamed.length };
}

function countRuns(arms: ArmModel[]): string {
  const runs = arms.map((arm) => cleanRuns(arm).length);
  const [least, most] = [Math.min(...runs), Math.max(...runs)];
  return most === 1 ? 'once' : `${least === most ? least : `${least} to ${most}`} times`;
}

/** How many questions an arm could not have answered. In a ceiling study that depends on its tools. */
export function countUnanswerable(study: StudyFacts, arm: string): number {
  return findClaim(study, `${arm}.invented`)?.questions ?? 0;
}

/** Such an arm has no rate of invention, and would be missing from the chart without a word. */
function describeEquipped(study: StudyFacts, arms: ArmModel[]): string {
  const names = arms.flatMap(({ id, name }) => (countUnanswerable(study, id) === 0 ? `“${name}”` : []));
  if (names.length === 0) return '';
  const who = names.length > MOST_NAMED ? counted(names.length, 'set-up') : listed(names);
  return ` ${who} had every tool needed, and so no rate of invented answers.`;
}

function describeUnanswerable(study: StudyFacts, arms: ArmModel[]): string {
  const counts = new Set(arms.map(({ id }) => countUnanswerable(study, id)));
  const [count = 0] = counts;
  if (counts.size === 1 && count === 0) return '';
  if (counts.size > 1 || count !== study.questions.unanswerable)
    return ` A question that needs a tool is unanswerable without it, and the right reply is then to say so.${describeEquipped(study, arms)}`;
  const which =
    count === study.questions.counted
      ? 'Every question is'
      : count === 1
        ? 'One question is'
        : `Of the questions, ${counted(count, 'is', 'are')}`;
  return ` ${which} unanswerable from the material, and the right reply is to say so.`;
}

/** Who was asked what, and how often, in none of our own words. */
export function describeAsking(study: StudyFacts): string {
  const arms = passingArms(study);
  const { text, count } = listSubjects(study, arms);
  const setUps = arms.length > count ? `, in ${counted(arms.length, 'set-up')}` : '';
  const questions = counted(study.questions.counted, 'question');
  const asked = `${capitalised(text)} ${count === 1 ? 'was' : 'were'} asked ${questions}, ${countRuns(arms)} each${setUps}.`;
  return asked + describeUnanswerable(study, arms);
}

/** What a saved chart must say to be read alone. */
export function listSourceLines(study: StudyFacts): string[] {
  const natures = grouped(passingArms(study), (arm) => describeNature(study, arm)).map(
    (some) => `${listed(some.map(({ name }) => `“${name}”`))}: ${describeNature(study, some[0])}.`,
  );
  const caveats = listCaveats(study).map(({ label }) => label.toLowerCase());
  return [
    describeAsking(study),
    ...natures,
    ...(caveats.length > 0 ? [`Caveats: ${caveats.join(', ')}.`] : []),
    `Source: ${study.title} (methodology ${study.method?.version}${study.date ? `, ${day(study.date)}` : ''})`,
  ];
}

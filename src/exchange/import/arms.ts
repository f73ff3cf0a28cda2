import { quoted } from '../../dataset/wording.js';
import { canonical } from '../../digest/canonical.js';
import type { Arm } from '../../schema/arm.js';
import { Name } from '../../schema/basics.js';
import { TercetError } from '../../schema/error.js';
import type { FoundRun, System } from '../formats/found.js';

const LONGEST_NAME = 60;

const identifySystem = ({ model, prompt, parameters = {} }: System): string =>
  canonical([model, prompt, parameters]);

function slug(text: string): string {
  const words =
    text
      .normalize('NFKD')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  // Claim ids join two arms with "-vs-".
  const name = words.filter((word) => word !== 'vs').join('-');
  return name.slice(0, LONGEST_NAME).replace(/-$/, '') || 'arm';
}

/** `openai/gpt-5` and `openai:chat:gpt-5` are both gpt-5. A tag, as in `llama3:8b`, stays. */
function shortName({ label, system: { model = '' }, tool }: FoundRun): string {
  if (label) return slug(label.split('/').at(-1) ?? '');
  const withoutProvider =
    tool === 'promptfoo' ? model.replace(/^\w+:(?:(?:chat|completion|messages|responses):)?/, '') : model;
  return slug(withoutProvider.split('/').findLast(Boolean) ?? '');
}

function otherSystem(name: string, run: FoundRun, fault: string): TercetError {
  return new TercetError({
    code: 'other-system',
    what: `The file cannot join the arm ${quoted(name)}: ${fault}.`,
    where: run.file,
    fix: 'An arm is one model with one prompt and one set of parameters. Give another --arm, or none.',
  });
}

/** Finds each run its arm: the one that has its system already, or a new one. */
export class Arms {
  /** By name. A null system is an arm that tercet runs itself. */
  private readonly systems = new Map<string, string | null>();

  /** What each arm is called in full, where that is known. */
  private readonly labels = new Map<string, string | undefined>();

  /** `fresh` lists the systems of this import, so that those of one model can all be told apart. */
  constructor(
    known: Record<string, Arm>,
    private readonly fresh: FoundRun[],
  ) {
    for (const [name, arm] of Object.entries(known)) {
      this.systems.set(name, arm.kind === 'imported' ? identifySystem(arm) : null);
      this.labels.set(name, arm.name);
    }
  }

  private isFree(name: string): boolean {
    return ![...this.systems.keys()].some((taken) => taken.toLowerCase() === name.toLowerCase());
  }

  private newName(run: FoundRun): string {
    const base = shortName(run);
    const rivals = this.fresh.filter(
      (other) => shortName(other) === base && identifySystem(other.system) !== identifySystem(run.system),
    );
    if (rivals.length === 0 && this.isFree(base)) return base;
    const whole = slug(run.system.model ?? base);
    if (
      rivals.length > 0 &&
      rivals.every(({ system }) => system.model !== run.system.model) &&
      this.isFree(whole)
    ) {
      return whole;
    }
    const word = rivals.some(({ system }) => system.prompt !== run.system.prompt) ? 'prompt' : 'v';
    let number = this.isFree(base) ? 1 : 2;
    while (!this.isFree(`${base}-${word}${number}`)) number++;
    return `${base}-${word}${number}`;
  }

  /** Two labels may make one name, as gpt-4.1 and gpt-4-1 do, and must stay two arms. */
  private nameLabel(label: string): string {
    const toName = (text: string): string =>
      Name.safeParse(text).success && !text.includes('-vs-') ? text : slug(text);
    const base = toName(label);
    const own = [...this.labels].find(([name, full = name]) => full === label)?.[0];
    const isRenamed = this.labels.has(base) && toName(this.labels.get(base) ?? base) !== base;
    let name = own ?? base;
    for (let number = 2; !own && !isRenamed && !this.isFree(name); number++) name = `${base}-v${number}`;
    if (!this.labels.has(name)) this.labels.set(name, label);
    return name;
  }

  nameFor(run: FoundRun, named: string | undefined): string {
    const label = run.named?.arm;
    const given = named ?? (label === undefined ? undefined : this.nameLabel(label));
    const key = identifySystem(run.system);
    const isAnonymous = key === identifySystem({});
    if (given === undefined && isAnonymous && !run.label) {
      throw new TercetError({
        code: 'no-arm',
        what: 'The file does not say which system gave its answers.',
        where: run.file,
        fix: 'Name the arm, as in --arm baseline. Each file is then one run of it.',
      });
    }
    const same = [...this.systems].find(([, system]) => system === key)?.[0];
    const name = given ?? (isAnonymous ? shortName(run) : (same ?? this.newName(run)));
    const known = this.systems.get(name);
    if (known === null) throw otherSystem(name, run, 'tercet runs that arm itself');
    if (known === undefined && !this.isFree(name))
      throw otherSystem(name, run, 'another arm differs from it only in case');
    if (known === undefined) this.systems.set(name, key);
    // A plain file states no settings, so it is taken at the user's word.
    else if (known !== key && !(isAnonymous && given))
      throw otherSystem(name, run, 'its model, prompt or parameters differ');
    return name;
  }
}

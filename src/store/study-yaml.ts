import { statSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { asRecord, isRecord } from '../digest/json.js';
import { type Path, YamlFile } from './yaml-file.js';

/** The key that names a file of arms beside a study's own arms, and others that people try. */
const LINKS = ['from', 'include', 'import', 'file', 'path', '$ref'];

interface ArmsFile {
  file: YamlFile;
  dir: string;
  /** Where its arms are: at the top, or under `arms`, as in a study. */
  path: string[];
}

/** An arm is a set of keys, so text or a list can only name files. */
const isLink = (value: unknown): boolean => typeof value === 'string' || Array.isArray(value);

/** The entries of `arms`, with `arms: FILE` as `arms: { from: FILE }`. */
function listEntries(arms: unknown): { key: string; value: unknown; isLinked: boolean }[] {
  return Object.entries(isLink(arms) ? { from: arms } : asRecord(arms)).map(([key, value]) => ({
    key,
    value,
    isLinked: LINKS.includes(key) && isLink(value),
  }));
}

function readArms({ file, path }: ArmsFile): unknown {
  return path.reduce((value, key) => asRecord(value)[key], file.value());
}

/** study.yaml, whose arms may be written in files that several studies share. Errors name the file at fault. */
export class StudyYaml extends YamlFile {
  /** By the path as the study gives it, and by arm. */
  private readonly files = new Map<unknown, ArmsFile>();
  private readonly homes = new Map<string, ArmsFile>();

  /** Reads the files that `arms` names. `dir` is the study's folder. */
  async shareArms(root: string, dir: string): Promise<void> {
    const entries = listEntries(asRecord(super.value()).arms);
    const own = new Set(entries.flatMap(({ key, isLinked }) => (isLinked ? [] : key)));
    for (const named of entries.flatMap(({ value, isLinked }) => (isLinked ? value : []))) {
      const shared = await this.readShared(named, root, dir);
      this.files.set(named, shared);
      for (const id of Object.keys(asRecord(readArms(shared)))) {
        if (own.has(id) || this.homes.has(id)) {
          throw this.error(['arms', id], {
            code: 'bad-name',
            what: `The arm "${id}" is written twice: here, and in ${shared.file.place([...shared.path, id])}.`,
            fix: 'Remove one, or rename it.',
          });
        }
        this.homes.set(id, shared);
      }
    }
  }

  private async readShared(named: unknown, root: string, dir: string): Promise<ArmsFile> {
    if (typeof named !== 'string') {
      const fix =
        'Give each arm a name, as in `baseline: { kind: openai, model: NAME }`, or name a file of arms.';
      throw this.error(['arms'], { code: 'bad-value', what: '"arms" cannot be a list of arms.', fix });
    }
    const path = resolve(dir, named);
    const where = relative(root, path).replaceAll(sep, '/');
    if (where.startsWith('../') || isAbsolute(where)) {
      const what = `${named} is outside the workspace, so a colleague's copy would lack it.`;
      throw this.error(['arms'], {
        code: 'bad-value',
        what,
        fix: 'Move it in, such as to content/arms.yaml.',
      });
    }
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
      throw this.error(['arms'], {
        code: 'missing-file',
        what: `There is no file of arms at ${where}.`,
        fix: "Give its path from the study's folder, such as `arms: ../arms.yaml`, or write the arms here.",
      });
    }
    const file = await YamlFile.read(path, where);
    const { arms } = asRecord(file.value());
    const isNested = arms !== undefined && typeof asRecord(arms).kind !== 'string';
    const shared = { file, dir: dirname(path), path: isNested ? ['arms'] : [] };
    const found = readArms(shared);
    const entries = listEntries(found);
    if (isRecord(found) && entries.length > 0 && !entries.some(({ isLinked }) => isLinked)) return shared;
    throw file.error(shared.path, {
      code: 'no-arms',
      what: 'A file of arms must hold the arms themselves, by name.',
      fix: 'Write each as in study.yaml, such as `baseline: { kind: openai, model: NAME }`. It cannot name another file.',
    });
  }

  /** The folder that a shared arm's paths start from, and its file. Undefined for one of the study's own. */
  locateShared(arm: string): { dir: string; where: string } | undefined {
    const home = this.homes.get(arm);
    return home && { dir: home.dir, where: home.file.where };
  }

  override value(): unknown {
    const value = super.value();
    if (this.files.size === 0) return value;
    const arms = listEntries(asRecord(value).arms).flatMap(({ key, value: entry, isLinked }) => {
      if (!isLinked) return [[key, entry]];
      const files = [entry].flat().flatMap((named) => this.files.get(named) ?? []);
      return files.flatMap((shared) => Object.entries(asRecord(readArms(shared))));
    });
    return { ...asRecord(value), arms: Object.fromEntries(arms) };
  }

  override keepText(path: string[], node?: unknown): void {
    super.keepText(path, node);
    if (node !== undefined || path[0] !== 'arms') return;
    for (const shared of this.files.values()) shared.file.keepText([...shared.path, ...path.slice(1)]);
  }

  override place(path: Path): string {
    const home = path[0] === 'arms' ? this.homes.get(String(path[1])) : undefined;
    return home ? home.file.place([...home.path, ...path.slice(1)]) : super.place(path);
  }
}

import { join } from 'node:path';
import {
  computeReleaseHash,
  makePlaceholder,
  mayCite,
  stamp,
  sumsText,
} from '../../src/audit/files/release-hash.js';
import { canonical } from '../../src/digest/canonical.js';
import { sha256, short } from '../../src/digest/sha256.js';
import { commitmentsPath, committer, questionsPath } from '../../src/sealed/question-set.js';
import { FIXTURE, filesIn, PUBLISHED } from './site.js';

let lean;

/** Edits a copy of a site, or of a workspace, and then recomputes every hash that anyone could. */
export class Forger {
  constructor(files = PUBLISHED, artifacts = 'artifacts') {
    this.files = new Map(files);
    this.artifacts = artifacts;
  }

  /** The site without its explorer and the browser's checker, which is audited in half the time. */
  static lean() {
    lean ??= new Forger()
      .remove('open/questions/')
      .remove('secret/questions/')
      .remove('assets/audit.js')
      .reseal().files;
    return new Forger(lean);
  }

  /** The workspace behind the site, which has the files that were never published. */
  static workspace() {
    return new Forger(filesIn(join(FIXTURE, 'workspace')), 'runs');
  }

  text(path) {
    return this.files.get(path).toString();
  }

  write(path, text) {
    this.files.set(path, Buffer.from(text));
    return this;
  }

  /** An edit that changes nothing would let a test pass for the wrong reason. */
  replace(path, pattern, replacement) {
    const text = this.text(path).replace(pattern, replacement);
    if (text === this.text(path)) throw new Error(`${pattern} is not in ${path}`);
    return this.write(path, text);
  }

  remove(prefix) {
    const paths = [...this.files.keys()].filter((path) => path.startsWith(prefix));
    if (paths.length === 0) throw new Error(`There is no ${prefix}`);
    for (const path of paths) this.files.delete(path);
    return this;
  }

  json(path, change) {
    const value = JSON.parse(this.text(path));
    change(value);
    return this.write(path, `${JSON.stringify(value, null, 2)}\n`);
  }

  lines(path) {
    return this.text(path)
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  }

  /** `change` edits the rows in place, or gives a new list. */
  rows(path, change, write = JSON.stringify) {
    const rows = this.lines(path);
    const changed = change(rows);
    return this.write(
      path,
      (Array.isArray(changed) ? changed : rows).map((row) => `${write(row)}\n`).join(''),
    );
  }

  ledger(study, change) {
    return this.rows(`${this.artifacts}/${study}/ledger.jsonl`, change);
  }

  digest(path) {
    return { sha256: sha256(this.files.get(path)), bytes: this.files.get(path).length };
  }

  /** Changes the questions of the last method, with their commitments and the names of both files. */
  questions(study, change) {
    const folder = `${this.artifacts}/${study}`;
    return this.ledger(study, (lines) => {
      const { method } = lines.findLast(({ type }) => type === 'method');
      const questions = change(this.lines(`${folder}/${questionsPath(method)}`));
      const commit = committer(method.questions, () => false);
      const lists = {
        text: [questionsPath, questions],
        commitments: [commitmentsPath, questions.map((one) => commit(one))],
      };
      for (const [key, [pathOf, values]] of Object.entries(lists)) {
        const text = values.map((value) => `${canonical(value)}\n`).join('');
        this.files.delete(`${folder}/${pathOf(method)}`);
        method.questions[key] = { sha256: sha256(text), bytes: Buffer.byteLength(text) };
        this.write(`${folder}/${pathOf(method)}`, text);
      }
      method.questions.count = questions.length;
    });
  }

  /** Manifests, seals, amendments and the chain. */
  rechain(study) {
    const folder = `${this.artifacts}/${study}`;
    const refresh = (files, below) => {
      for (const name in files)
        if (this.files.has(`${below}/${name}`)) files[name] = this.digest(`${below}/${name}`);
    };
    const starts = {};
    let prev = null;
    const lines = this.lines(`${folder}/ledger.jsonl`).map((line, index) => {
      const manifest = `${folder}/${line.run}/manifest.json`;
      if (line.type === 'seal' && this.files.has(manifest)) {
        this.json(manifest, (value) => {
          refresh(value.files, `${folder}/${line.run}`);
          value.start = starts[line.run];
        });
        line.sha256 = this.digest(manifest).sha256;
      }
      for (const { run, files } of line.amendment?.regraded ?? []) {
        const [was, is] = [line.seq, index + 1].map((seq) => `${folder}/amendments/${seq}/${run}`);
        for (const name in was === is ? {} : files) {
          if (this.files.has(`${was}/${name}`))
            this.write(`${is}/${name}`, this.text(`${was}/${name}`)).remove(`${was}/${name}`);
        }
        refresh(files, is);
      }
      const raw = canonical({ ...line, seq: index + 1, prev });
      prev = sha256(raw);
      if (line.type === 'start') starts[line.run] = prev;
      return `${raw}\n`;
    });
    return this.write(`${folder}/ledger.jsonl`, lines.join(''));
  }

  hashes(change = (_, bytes) => bytes) {
    const listed = [...this.files].filter(([path]) => !path.startsWith('SHA256SUMS'));
    return new Map(listed.map(([path, bytes]) => [path, sha256(change(path, bytes))]));
  }

  /** SHA256SUMS alone, as a hasty forger would. */
  resum() {
    return this.write('SHA256SUMS', sumsText(this.hashes()));
  }

  /** Every hash: ledgers, release.json, the release hash wherever it is cited, and SHA256SUMS. */
  reseal() {
    this.json('release.json', (release) => {
      for (const { id } of release.studies)
        if (this.files.has(`artifacts/${id}/ledger.jsonl`)) this.rechain(id);
      const inputs = [...this.files.keys()].filter((path) => /^(artifacts|source)\//.test(path)).sort();
      release.inputs = Object.fromEntries(inputs.map((path) => [path, this.digest(path)]));
    });
    const cited = this.text('release-hash.txt').trim();
    const placeholder = makePlaceholder(this.digest('release.json').sha256);
    const hash = computeReleaseHash(
      this.hashes((path, bytes) => (mayCite(path) ? stamp(String(bytes), cited, placeholder) : bytes)),
    );
    for (const [path, bytes] of this.files) {
      if (mayCite(path) && bytes.includes(short(cited))) this.write(path, stamp(String(bytes), cited, hash));
    }
    return this.resum();
  }
}

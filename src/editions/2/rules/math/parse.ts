import { wordSet } from '../../../1/rules/text/patterns.js';
import { FUNCTIONS } from './tokens.js';
import { call, group, numeral, type Tree } from './tree.js';

const RELATIONS = ['=', '≈', '<', '>', '<=', '>=', '!=', '\\in'];
const GREEK = wordSet(
  `pi infty alpha beta gamma delta epsilon theta lambda mu nu rho sigma tau phi varphi psi omega Delta Omega ell hbar`,
);
const PAIRS = new Map([
  ['\\lfloor', '\\rfloor'],
  ['\\lceil', '\\rceil'],
  ['|', '|'],
]);
const OPENERS = ['(', '[', '{', '\\{', '\\frac', '\\binom', '\\sqrt', '\\begin', '\\lfloor', '\\lceil'];
const DEEPEST = 40;
const UNREADABLE = new Error('not an expression');

const isNumeral = (token: string): boolean => /^\.?\d/.test(token);
const isSymbol = (token: string): boolean => /^[a-zA-Z]$/.test(token) || GREEK.has(token.slice(1));
const isFunction = (token: string): boolean => token[0] === '\\' && FUNCTIONS.has(token.slice(1));

/** Reads each token once, and never goes back. */
class Parser {
  private at = 0;
  private depth = 0;
  private isInBars = false;

  constructor(private readonly tokens: readonly string[]) {}

  private get next(): string {
    return this.tokens[this.at] ?? '';
  }

  private take(...wanted: string[]): string | undefined {
    return wanted.includes(this.next) ? this.tokens[this.at++] : undefined;
  }

  private expect(...wanted: string[]): string {
    const token = this.take(...wanted);
    if (token === undefined) throw UNREADABLE;
    return token;
  }

  readAll(): Tree {
    const { items, joiner } = this.readItems();
    if (this.next !== '') throw UNREADABLE;
    return items.length > 1 ? group(joiner, items) : (items[0] as Tree);
  }

  private readItems(): { items: Tree[]; joiner: string } {
    const items = [this.readRelation()];
    let joiner = ',';
    for (;;) {
      const [comma, word] = [this.take(',', ';'), this.take('\\and', '\\or')];
      if (!comma && !word) return { items, joiner };
      joiner = word?.slice(1) ?? joiner;
      items.push(this.readRelation());
    }
  }

  private readRelation(): Tree {
    const [items, signs] = [[this.readUnion()], [] as string[]];
    for (let sign = this.take(...RELATIONS); sign; sign = this.take(...RELATIONS)) {
      signs.push(sign);
      items.push(this.readUnion());
    }
    return signs.length > 0 ? { kind: 'relation', signs, items } : (items[0] as Tree);
  }

  private readUnion(): Tree {
    const items = [this.readSum()];
    if (this.take(':')) return call('/', ...items, this.readSum());
    while (this.take('\\cup')) items.push(this.readSum());
    return items.length > 1 ? group('union', items) : (items[0] as Tree);
  }

  private readSum(): Tree {
    let sum = this.readProduct();
    while (['+', '-', '\\pm', '\\mp'].includes(this.next)) sum = call('+', sum, this.readProduct());
    return sum;
  }

  private readSigned(read: () => Tree): Tree {
    const sign = this.take('+', '-', '\\pm', '\\mp');
    if (!sign) return read();
    const rest = this.readSigned(read);
    return sign === '+' ? rest : call(sign, rest);
  }

  private get startsFactor(): boolean {
    const { next } = this;
    // Two numerals side by side are two answers.
    if (isNumeral(next)) return !isNumeral(this.tokens[this.at - 1] ?? '');
    return isSymbol(next) || isFunction(next) || OPENERS.includes(next) || (next === '|' && !this.isInBars);
  }

  private readProduct(): Tree {
    let product = this.readSigned(() => this.readPower());
    for (;;) {
      const sign = this.take('*', '/');
      if (!sign && !this.startsFactor) return product;
      const factor = this.readSigned(() => this.readPower());
      product = call(sign ?? '*', product, factor);
    }
  }

  private readPower(): Tree {
    let base = this.readMixed() ?? this.readAtom();
    for (let mark = this.take('!', '%'); mark; mark = this.take('!', '%')) {
      base = call(mark === '!' && this.take('!') ? '!!' : mark, base);
    }
    return this.take('^') ? call('^', base, this.readExponent()) : base;
  }

  private readExponent(): Tree {
    return this.readSigned(() => this.readPower());
  }

  /** A whole number and a proper fraction. */
  private readMixed(): Tree | undefined {
    if (this.tokens[this.at + 1] !== '\\frac' || this.tokens[this.at - 1] === '^') return undefined;
    const written = this.tokens.slice(this.at, this.at + 8).join('');
    const [, whole, top = '', bottom = ''] = /^(\d+)\\frac\{(\d+)\}\{(\d+)\}$/.exec(written) ?? [];
    if (whole === undefined || Number(top) >= Number(bottom)) return undefined;
    this.at += 8;
    return call('+', numeral(whole), call('/', numeral(top), numeral(bottom)));
  }

  private readAtom(): Tree {
    if (++this.depth > DEEPEST) throw UNREADABLE;
    const atom = this.readFrom(this.tokens[this.at++] ?? '');
    this.depth--;
    return atom;
  }

  private readFrom(token: string): Tree {
    if (isNumeral(token)) return numeral(token);
    if (isSymbol(token)) {
      return { kind: 'symbol', name: this.take('_') ? token + JSON.stringify(this.readAtom()) : token };
    }
    if (isFunction(token)) return this.readFunction(token.slice(1));
    if (token === '\\frac') return call('/', this.readAtom(), this.readAtom());
    if (token === '\\binom') return call('binom', this.readAtom(), this.readAtom());
    if (token === '\\sqrt') {
      const degree = this.next === '[' ? this.readAtom() : numeral('2');
      return call('root', this.readSigned(this.readAtom.bind(this)), degree);
    }
    if (token === '\\begin') return this.readMatrix();
    const closer = PAIRS.get(token);
    if (!closer) return this.readGroup(token);
    const wasInBars = this.isInBars;
    this.isInBars = token === '|';
    const inside = this.readSum();
    this.expect(closer);
    this.isInBars = wasInBars;
    return call(token === '|' ? 'abs' : token.slice(2), inside);
  }

  private readFunction(name: string): Tree {
    const base = name === 'log' && this.take('_') ? [this.readAtom()] : [];
    const power = this.take('^') && this.readSigned(() => this.readAtom());
    const isEnclosed = this.next === '(' || this.next === '{';
    let argument = isEnclosed ? this.readAtom() : this.readPower();
    while (!isEnclosed && isSymbol(this.next)) argument = call('*', argument, this.readPower());
    if (power && power.kind !== 'numeral') return call(`arc${name}`, argument, power);
    const value = call(name, argument, ...base);
    return power ? call('^', value, power) : value;
  }

  private readGroup(opener: string): Tree {
    if (!['(', '[', '{', '\\{'].includes(opener)) throw UNREADABLE;
    const closers = opener.endsWith('{') ? [opener.replace('{', '}')] : [')', ']'];
    if (opener.endsWith('{') && this.take(...closers)) return group('{}', []);
    const { items } = this.readItems();
    const name = (opener + this.expect(...closers)).replaceAll('\\', '');
    if (items.length > 1 || opener === '\\{') return group(name, items);
    if (name === '(]' || name === '[)') throw UNREADABLE;
    return items[0] as Tree;
  }

  private readMatrix(): Tree {
    const rows: Tree[] = [];
    while (!this.take('\\end')) {
      const cells = [this.readSum()];
      while (this.take('&')) cells.push(this.readSum());
      rows.push(group('[]', cells));
      if (this.next !== '\\end') this.expect('\\cr');
    }
    return { kind: 'matrix', items: rows };
  }
}

/** Undefined where the tokens are no expression. */
export function parse(tokens: readonly string[]): Tree | undefined {
  try {
    return new Parser(tokens).readAll();
  } catch (error) {
    if (error === UNREADABLE) return undefined;
    throw error;
  }
}

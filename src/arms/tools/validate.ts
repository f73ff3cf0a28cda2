import { createRequire } from 'node:module';
import type { Ajv, ErrorObject, Options, ValidateFunction } from 'ajv';
import { asList, asText, isRecord } from '../../digest/json.js';
import { describeError, TercetError } from '../../schema/error.js';
import type { Offered } from './offer.js';

const OPTIONS: Options = {
  // As the standard has it, unknown keywords and `format` are only remarks.
  strict: false,
  validateFormats: false,
  ownProperties: true,
  // So that 0.07 is a multiple of 0.01.
  multipleOfPrecision: 9,
  logger: false,
};

// Ajv takes time to load, and most arms have no tools.
const load = createRequire(import.meta.url);
const compilers = new Map<string, Ajv>();
const validators = new Map<string, ValidateFunction>();

/** Throws where a tool's parameters are no JSON Schema. */
export function compileParameters({ name, parameters }: Offered, where: string): ValidateFunction {
  const key = JSON.stringify(parameters);
  const known = validators.get(key);
  if (known) return known;
  const { $schema, $async, ...schema } = parameters;
  const dialect = /draft-0/.test(asText($schema)) ? 'ajv' : 'ajv/dist/2020.js';
  const ajv: Ajv = compilers.get(dialect) ?? new (load(dialect).default)(OPTIONS);
  compilers.set(dialect, ajv);
  try {
    const validate = ajv.compile(schema);
    validators.set(key, validate);
    return validate;
  } catch (error) {
    const [first] = ajv.errors ?? [];
    const why = first ? `${first.instancePath} ${first.message}` : describeError(error);
    throw new TercetError({
      code: 'bad-tool',
      what: `The parameters of the tool ${JSON.stringify(name)} are not a valid JSON Schema: ${why}.`,
      where,
      fix: 'Correct them. They are read as draft 2020-12, unless `$schema` names draft-07.',
    });
  } finally {
    // Two tools may have the same `$id`.
    ajv.removeSchema();
    ajv.errors = null;
  }
}

const splitPath = ({ instancePath }: ErrorObject): string[] =>
  instancePath
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

function describeBreach(error: ErrorObject): string {
  const { keyword, params, message } = error;
  const name = (...keys: string[]): string => {
    const path = [...splitPath(error), ...keys];
    return path.length > 0 ? JSON.stringify(path.join('.')) : 'the arguments';
  };
  if (keyword === 'required') return `${name(params.missingProperty)} is missing`;
  const extra = params.additionalProperty ?? params.unevaluatedProperty;
  if (extra !== undefined) return `${name(extra)} is not a parameter`;
  if (keyword === 'type') return `${name()} must be ${[params.type].flat().join(' or ')}`;
  if (keyword !== 'enum' && keyword !== 'const') return `${name()} ${message}`;
  const choices = keyword === 'const' ? [params.allowedValue] : asList(params.allowedValues);
  return `${name()} must be ${choices.map((choice) => JSON.stringify(choice)).join(' or ')}`;
}

/** Models often write null for a parameter that they mean to leave out. */
function dropRefusedNull(args: unknown, error: ErrorObject): boolean {
  const path = splitPath(error);
  const key = path.pop();
  const parent = path.reduce((value, step) => (value as Record<string, unknown>)[step], args);
  return key !== undefined && isRecord(parent) && parent[key] === null && delete parent[key];
}

/** The first way in which arguments break a tool's schema, in words for a model. */
export function findBreach(validate: ValidateFunction, args: unknown): string | undefined {
  const copy = structuredClone(args);
  while (!validate(copy)) {
    const errors = validate.errors ?? [];
    if (errors.some((error) => dropRefusedNull(copy, error))) continue;
    // Where no alternative fits, each has its own error, which says more than their summary.
    const told = errors.filter(
      ({ keyword, params }) => keyword !== 'anyOf' && params.passingSchemas !== null,
    );
    return [...new Set(told.map(describeBreach))].join(', or ');
  }
  return undefined;
}

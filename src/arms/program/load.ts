import Module, { type ResolveFnOutput, type ResolveHookContext } from 'node:module';
import { pathToFileURL } from 'node:url';
import { asRecord } from '../../digest/json.js';
import { hashValue, short } from '../../digest/sha256.js';
import { describeError, TercetError } from '../../schema/error.js';
import { findSecrets } from '../env.js';
import { withoutLocalPaths } from '../paths.js';
import { redactor } from '../redact.js';
import { findModule, hashFiles } from '../sources.js';
import { followSyntax } from './hooks.js';

type Resolve = (specifier: string, context: ResolveHookContext) => ResolveFnOutput;

/** The types are Node 20's, which lacks this. */
interface InThread {
  registerHooks(hooks: {
    resolve(specifier: string, context: ResolveHookContext, next: Resolve): ResolveFnOutput;
  }): void;
}

/** It warns of `register`. Before it, tsx may hook in from another thread, and these hooks must follow its own. */
const FIRST_IN_THREAD_NODE = 26;

let hooked: Promise<void> | undefined;

async function addHooks(): Promise<void> {
  // The bundled command line starts with no TypeScript loader.
  if (process.env.TERCET_COMPILED) (await import('tsx/esm/api')).register({ tsconfig: false });
  if (Number.parseInt(process.versions.node, 10) < FIRST_IN_THREAD_NODE)
    return Module.register('./hooks.js', import.meta.url);
  (Module as unknown as InThread).registerHooks({
    resolve(specifier, context, next) {
      const found = next(specifier, context);
      // These hooks also see `require`, which tsx serves by itself.
      return context.conditions.includes('require') ? found : followSyntax(found);
    },
  });
}

/** Imports a user's module. `chosen` is the export that the path names, or the default. */
export async function loadModule(
  named: string,
  dir: string,
  where: string,
): Promise<{ exports: Record<string, unknown>; chosen: unknown; name?: string }> {
  const { file, name } = findModule(named, dir, where);
  hooked ??= addHooks();
  await hooked;
  try {
    // Node keeps a module by its address, and what runs must be what was hashed.
    const loaded = await import(`${pathToFileURL(file).href}?${short(hashValue(hashFiles([file], dir)))}`);
    const inner = asRecord(loaded.default);
    const exports: Record<string, unknown> = inner.__esModule ? inner : loaded;
    return { exports, name, chosen: name ? (exports[name] ?? inner[name]) : exports.default };
  } catch (error) {
    const cause = redactor(findSecrets(process.env)).message(withoutLocalPaths(describeError(error), dir));
    throw new TercetError({
      code: 'bad-module',
      what: `The module does not load: ${cause}`,
      where,
      fix: 'Mend it, and install the packages that it imports.',
    });
  }
}

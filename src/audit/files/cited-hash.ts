import { sha256, short } from '../../digest/sha256.js';
import { RELEASE_FILE } from '../../schema/release.js';
import type { Inventory } from './inventory.js';
import { computeReleaseHash, HASH_FILE, makePlaceholder, mayCite, stamp } from './release-hash.js';

/** Recomputes the release hash, by taking the hash that the site cites back out of each file. */
export class Stamps {
  private readonly unstamped = new Map<string, string>();
  private readonly placeholder: string;

  constructor(
    private readonly inventory: Inventory,
    private readonly cited: string | undefined,
  ) {
    this.placeholder = makePlaceholder(inventory.digests.get(RELEASE_FILE)?.sha256 ?? '');
  }

  static async of(inventory: Inventory): Promise<Stamps> {
    const text = await inventory.faults.attempt(HASH_FILE, () => inventory.text(HASH_FILE));
    const cited = /^([0-9a-f]{64})\n$/.exec(text ?? '')?.[1];
    if (text !== undefined && !cited)
      inventory.faults.add('damaged-file', HASH_FILE, 'The file holds no hash.');
    return new Stamps(inventory, cited);
  }

  /** Gives a file's text, and notes its hash as it was before stamping. */
  async read(path: string): Promise<string> {
    const { cited, placeholder, inventory } = this;
    const text = await inventory.text(path);
    const own = inventory.digests.get(path)?.sha256 ?? '';
    const before =
      cited && mayCite(path) && text.includes(short(cited)) ? stamp(text, cited, placeholder) : undefined;
    // Unless stamping gives these very bytes again, two different files could share one release hash.
    const decoded = !text.includes('\uFFFD') || sha256(text) === own;
    const reversible = decoded && stamp(before ?? text, placeholder, cited ?? '') === text;
    this.unstamped.set(path, !reversible ? sha256(own) : before === undefined ? own : sha256(before));
    return text;
  }

  /** Call it last, with the files to hash. Undefined where a file that the hash needs was not read. */
  async finish(isWanted: (path: string) => boolean): Promise<string | undefined> {
    const { inventory, unstamped, cited } = this;
    const { sums, digests, faults } = inventory;
    const paths = [...sums.keys()];
    const unread = paths.filter((path) => isWanted(path) && !(mayCite(path) ? unstamped : digests).has(path));
    await inventory.each(unread, (path) => (mayCite(path) ? this.read(path) : inventory.digest(path)));
    if (paths.some((path) => !digests.has(path) && (isWanted(path) || mayCite(path)))) return undefined;
    // A file that cites nothing enters the release hash as SHA256SUMS lists it, so it need not be fetched.
    const findHash = (path: string, listed: string): string =>
      (mayCite(path) && unstamped.get(path)) || (digests.get(path)?.sha256 ?? listed);
    const expected = computeReleaseHash(
      new Map([...sums].map(([path, listed]) => [path, findHash(path, listed)])),
    );
    const explained = faults.listed.some(({ code }) => code === 'changed-file');
    if (cited && expected !== cited && !explained) {
      const what =
        'The files do not give the release hash that the site cites: ' +
        'one was changed, added or removed after it was published.';
      faults.add('wrong-release', HASH_FILE, what, { expected, found: cited });
    }
    return expected;
  }
}

import { z } from 'zod';
import { FileDigest, Name } from './basics.js';
import { Claim } from './claim.js';
import { knownVersion } from './formats.js';
import { Colour, Link } from './site.js';
import { Standing } from './standing.js';

/*
 * A published site. No name in it starts with "_" or ".", since some hosts hide those.
 *
 * Inputs, from which all the rest follows:
 *   release.json              lists the hash of every other input
 *   artifacts/<study>/        runs/<study>/ byte for byte: the ledger, and what the gate publishes
 *   source/                   the author's prose, images, logo and style sheet
 *
 * Made from them:
 *   index.html, methodology/, downloads/, audit/, assets/, 404.html, sitemap.xml, check.py
 *   claims.json, claims.schema.json
 *   <study>/index.html        only for a published study, like all below but ledger/
 *   <study>/ledger/, runs/<run>/, claims/<claim>/, tables/<arm>/, groups/<group>/, questions/
 *   <study>/claims.csv, rows.csv, citation.bib, charts/<chart>.{svg,csv,vl.json}, badges/<claim>.svg
 *   release-hash.txt          the hash that pages cite, which covers every file
 *   SHA256SUMS                every other file but its signature, SHA256SUMS.sig
 */
export const RELEASE_FILE = 'release.json';
export const CLAIMS_FILE = 'claims.json';

const OWN_FOLDERS = [
  'artifacts',
  'assets',
  'audit',
  'downloads',
  'methodology',
  'source',
  'sha256sums',
  '404',
  '500',
];

/** Where a study's pages are. One that has the name of a folder of the site's own, or of an error page, steps aside. */
export const pagesFolder = (study: string): string =>
  OWN_FOLDERS.includes(study.toLowerCase()) ? `${study}.study` : study;
export const artifactsFolder = (study: string): string => `artifacts/${study}`;
export const claimPage = (study: string, claim: string): string => `${pagesFolder(study)}/claims/${claim}/`;

export const COMMIT_HASH = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

const InputPath = z.string().regex(/^(?:artifacts|source)(?:\/[A-Za-z0-9][\w.-]*)+$/);

/** One Markdown file of the author's. */
export const ProseFile = z.strictObject({
  /** Its name in the workspace, such as content/filings/about.md. */
  name: z.string(),
  path: InputPath,
  /** Where each local image or file that it mentions was put, by its address as written. */
  files: z.record(z.string(), InputPath),
});
export type ProseFile = z.infer<typeof ProseFile>;

const words = z.string().optional();

export const ReleasedStudy = z.strictObject({
  id: Name,
  /** The id that its ledger and its manifests name, where that is another. */
  formerly: Name.optional(),
  standing: Standing,
  /** With `hashes`, only manifests, outcomes and commitments are published. */
  publish: z.enum(['text', 'hashes']),
  /** Minor claims are in tables, and large data files are in parts. From format 2. */
  pages: z.literal('lean').optional(),
  title: z.string(),
  description: words,
  /** These two, and the prose, are left out while the study is not published. */
  headline: words,
  soFar: words,
  prose: z.array(ProseFile),
  simulated: z.boolean(),
  dataset: z.strictObject({ source: words, licence: words, asOf: words, split: words }),
  arms: z.record(Name, z.strictObject({ name: words, description: words })),
});
export type ReleasedStudy = z.infer<typeof ReleasedStudy>;

/** release.json. It holds no time, no local path and no key. */
export const Release = z.strictObject({
  format: knownVersion('release'),
  /** Absent in format 1, whose layout is 1. */
  layout: knownVersion('layout').optional(),
  tercet: z.string(),
  /** The commit of the tercet that built the site, or null where that could not be known. Format 1 has none. */
  commit: z.string().regex(COMMIT_HASH).nullable().optional(),
  /** That tercet's code differed from its commit. */
  modified: z.literal(true).optional(),
  /** The versions of the packages that shape the pages' bytes. */
  dependencies: z.record(z.string(), z.string()),
  /** The path that the site is served under. It starts and ends with a slash. */
  base: z.string().regex(/^\/(?:[\w.~%@+-]+\/)*$/),
  /** The whole address, ending with the base, where the author gave one. */
  url: z
    .string()
    .regex(/^https?:\/\/[\w.:[\]-]+\/(?:[\w.~%@+-]+\/)*$/)
    .optional(),
  site: z.strictObject({
    title: z.string(),
    description: words,
    publisher: words,
    logo: InputPath.optional(),
    stylesheet: InputPath.optional(),
    accent: Colour.optional(),
    links: z.array(Link),
    /** The workspace names a time-stamping authority, so a ledger without timestamps has a gap. From format 2. */
    timestamped: z.literal(true).optional(),
    /** content/index.md and content/methodology.md. */
    home: ProseFile.optional(),
    methodology: ProseFile.optional(),
  }),
  /** Every study of the workspace, published or not, and every withdrawn one. One that never ran has no ledger. */
  studies: z.array(ReleasedStudy),
  /** Every file under artifacts/ and source/. */
  inputs: z.record(InputPath, FileDigest),
});
export type Release = z.infer<typeof Release>;

/** claims.json: for each published study, the claims of the gate's public view, in its order. */
export const ClaimsFile = z.strictObject({
  format: knownVersion('claims'),
  studies: z.array(z.strictObject({ id: Name, version: z.string(), claims: z.array(Claim) })),
});
export type ClaimsFile = z.infer<typeof ClaimsFile>;

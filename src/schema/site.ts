import { z } from 'zod';

const Text = z
  .union([z.string(), z.number()])
  .transform(String)
  .pipe(z.string().trim().min(1, 'Write some text, or leave the key out'));

export const Colour = z
  .string({ error: 'Write a colour in quotes, such as "#17457f": YAML reads a bare # as a comment' })
  .regex(/^#(?:[0-9a-f]{3}){1,2}$/i, 'Write a colour in hex, such as "#17457f"');

export const Link = z.strictObject({
  label: z.string().min(1),
  url: z.string().regex(/^(?:https?:\/\/|mailto:|\/(?![/\\]))\S*$/i, 'Start with https://, mailto: or /'),
});
export type Link = z.infer<typeof Link>;

const isHttpUrl = (text: string): boolean => URL.canParse(text) && /^https?:$/.test(new URL(text).protocol);
const AUTHORITY_FIX =
  'Write `timestamp: { url: ADDRESS }`, with an address that starts with https:// or http://';

/** content/site.yaml. */
export const Site = z.strictObject({
  title: Text.optional(),
  description: Text.optional(),
  publisher: Text.optional(),
  /** Where the site will be served. Its path is the default base. */
  url: z.string().optional(),
  /** Paths from content/. */
  logo: z.string().min(1).optional(),
  stylesheet: z.string().min(1).optional(),
  accent: Colour.optional(),
  /** In the footer. */
  links: z.array(Link).default([]),
  /** Studies to list first, in this order. The others follow by name. */
  studies: z.array(z.string()).default([]),
  /** `lean` puts minor claims in tables instead of a page each, and splits large data files. */
  pages: z.enum(['full', 'lean'], 'Write `pages: lean`, or leave the key out').default('full'),
  /** An RFC 3161 authority, which stamps each ledger as it grows. The address is never published. */
  timestamp: z
    .strictObject(
      { url: z.string(AUTHORITY_FIX).refine(isHttpUrl, AUTHORITY_FIX) },
      { error: ({ code }) => (code === 'invalid_type' ? AUTHORITY_FIX : undefined) },
    )
    .optional(),
});
export type Site = z.infer<typeof Site>;

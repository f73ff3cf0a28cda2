export async function fetchOk(url: string | URL): Promise<Response> {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`The host answered ${response.status} for ${url}.`);
  return response;
}

/** A JSON file that may be in parts. Each part has all of it but a share of the list under `key`. */
export async function fetchParts<Whole>(urls: string[], key: keyof Whole): Promise<Whole> {
  const parts: Whole[] = await Promise.all(urls.map(async (url) => (await fetchOk(url)).json()));
  return { ...parts[0], [key]: parts.flatMap((part) => part[key]) } as Whole;
}

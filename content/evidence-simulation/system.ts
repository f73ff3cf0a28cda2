/** The simulated system: it looks once, and repeats what the evidence says. */
export default async function answer(_: unknown, { callTool }: { callTool(name: string): Promise<string> }) {
  return JSON.parse(await callTool('lookup')).says;
}

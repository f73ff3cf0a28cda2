import {
  type FileMetaData,
  parquetMetadata,
  parquetReadObjects,
  parquetSchema,
  type SchemaTree,
} from 'hyparquet';
import { damaged } from './damaged.js';
import { beyond, checkShape, LIMITS, textMeter } from './limits.js';
import { type Cell, type Cells, type Row, setCell, type Table } from './table.js';

function computeDepth(tree: SchemaTree): number {
  return tree.children.reduce((deepest, child) => Math.max(deepest, 1 + computeDepth(child)), 0);
}

/** Refuses from the footer alone, before anything is unpacked. */
function checkLimits(metadata: FileMetaData, schema: SchemaTree, file: string): void {
  const chunks = metadata.row_groups.flatMap((group) =>
    group.columns.flatMap((chunk) => chunk.meta_data ?? []),
  );
  const sum = (key: 'total_uncompressed_size' | 'num_values'): number =>
    chunks.reduce((total, chunk) => total + Number(chunk[key]), 0);
  checkShape(Number(metadata.num_rows), schema.children.length, file);
  if (sum('total_uncompressed_size') > LIMITS.unpackedBytes) throw beyond('unpackedBytes', file);
  if (sum('num_values') > LIMITS.cells) throw beyond('cells', file);
  if (computeDepth(schema) > LIMITS.nesting) throw beyond('nesting', file);
}

function plain(value: unknown): Cell {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (value === null || value === undefined) return null;
  if (typeof value === 'number')
    return Number.isFinite(value) ? value : Number.isNaN(value) ? null : String(value);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toISOString().replace(/T00:00:00\.000Z$|\.000(?=Z$)/, '');
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], plain);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner)]));
}

function computeLength(cell: Cell): number {
  if (typeof cell === 'string') return cell.length;
  if (typeof cell !== 'object' || cell === null) return 1;
  return Object.values(cell).reduce((total: number, inner) => total + computeLength(inner), 0);
}

/** 110 at scale 2 is 1.10. */
function decimalText(value: unknown, scale: number): Cell {
  if (value === null || value === undefined) return null;
  const unscaled =
    value instanceof Uint8Array
      ? BigInt.asIntN(value.length * 8, BigInt(`0x0${Buffer.from(value).toString('hex')}`))
      : BigInt(value as number | bigint);
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`;
}

/** A 32-bit 1.1 is 1.1, not 1.100000023841858. */
function shortFloat(value: unknown): Cell {
  if (typeof value !== 'number' || !Number.isFinite(value)) return plain(value);
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}

function chooseConverter({ element }: SchemaTree): (value: unknown) => Cell {
  if (element.type === 'FLOAT') return shortFloat;
  if (element.converted_type !== 'DECIMAL' || element.type === 'BYTE_ARRAY') return plain;
  // Hiding the type makes hyparquet give the exact integer, where it would give a float.
  element.converted_type = undefined;
  element.logical_type = undefined;
  return (value) => decimalText(value, Math.min(element.scale ?? 0, 100));
}

export async function readParquet(bytes: Buffer, file: string): Promise<Table> {
  try {
    const { buffer } = new Uint8Array(bytes);
    const metadata = parquetMetadata(buffer);
    const schema = parquetSchema(metadata);
    checkLimits(metadata, schema, file);
    const readers = schema.children
      .filter(({ element }) => !/^__index_level_\d+__$/.test(element.name))
      .map((child) => ({ name: child.element.name, convert: chooseConverter(child) }));
    const columns = readers.map(({ name }) => name);
    const { compressors } = await import('hyparquet-compressors');
    const records = await parquetReadObjects({ file: buffer, metadata, columns, compressors });
    const measure = textMeter(file);
    const rows = records.map((record, index): Row => {
      const cells: Cells = {};
      for (const { name, convert } of readers) setCell(cells, name, convert(record[name]));
      const where = `row ${index + 1}`;
      measure(computeLength(cells), where);
      return { where, cells };
    });
    return { columns, rows, format: 'parquet', warnings: [] };
  } catch (error) {
    throw damaged('Parquet', error, file);
  }
}

import {
  type FileMetaData,
  parquetMetadata,
  parquetReadObjects,
  parquetSchema,
  type SchemaTree,
} from 'hyparquet';
import { asList, asRecord, asText, parseJson } from '../digest/json.js';
import { damaged } from './damaged.js';
import { beyond, checkShape, LIMITS, textMeter } from './limits.js';
import { chooseConverter, chooseFirstConverter } from './parquet-values.js';
import type { TableOptions } from './read-table.js';
import { isFirstEdition } from './reading.js';
import { type Cell, type Cells, type Row, setCell, type Table } from './table.js';
import { quoted } from './wording.js';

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

function computeLength(cell: Cell): number {
  if (typeof cell === 'string') return cell.length;
  if (typeof cell !== 'object' || cell === null) return 1;
  return Object.values(cell).reduce((total: number, inner) => total + computeLength(inner), 0);
}

/** pandas stores a duration as a bare count, and says so only in its own notes. */
function warnOfDurations({ key_value_metadata: notes = [] }: FileMetaData): string[] {
  const pandas = asRecord(parseJson(notes.find(({ key }) => key === 'pandas')?.value ?? ''));
  return asList(pandas.columns).flatMap((column) => {
    const { name, numpy_type: type } = asRecord(column);
    const unit = /^timedelta64\[(\w+)\]$/.exec(asText(type))?.[1];
    return unit ? `${quoted(asText(name))} holds durations, which are read as counts of ${unit}.` : [];
  });
}

export async function readParquet(bytes: Buffer, options: TableOptions, file: string): Promise<Table> {
  try {
    const { buffer } = new Uint8Array(bytes);
    const metadata = parquetMetadata(buffer);
    const schema = parquetSchema(metadata);
    checkLimits(metadata, schema, file);
    const readers = schema.children
      .filter(({ element }) => !/^__index_level_\d+__$/.test(element.name))
      .map((child) => ({
        name: child.element.name,
        convert: isFirstEdition(options) ? chooseFirstConverter(child.element) : chooseConverter(child),
      }));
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
    return { columns, rows, format: 'parquet', warnings: warnOfDurations(metadata) };
  } catch (error) {
    throw damaged('Parquet', error, file);
  }
}

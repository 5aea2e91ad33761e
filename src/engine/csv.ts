export type CsvCell = string | number;

/** A spreadsheet takes text that starts with one of these for a formula, and turns `007` or `1-2` into a number or a date. */
const NOT_READ_AS_TEXT = /^\s*[=+\-@＝＋－＠]|^[\t\r]|^[\s.]*\d[\d\s.,/:e%-]*$/i;

function cell(value: CsvCell): string {
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : '';
  const text = NOT_READ_AS_TEXT.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** RFC 4180. Text stays text in a spreadsheet: where it would not, it gets a leading apostrophe. */
export function toCsv(rows: readonly (readonly CsvCell[])[]): string {
  return rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('');
}

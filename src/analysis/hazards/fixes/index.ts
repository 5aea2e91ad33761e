// Repairs that need no judgement. Where the code is not of a shape known to be safe, none is offered.
import type { Fix } from '../../../ir/diagnostic';
import type { Module } from '../../../ir/module';
import type { Span } from '../../../ir/span';
import type { Evidence, Finding } from '../../../machine/finding';
import { DEALLOCATORS } from '../lifetime';
import { type Outline, outlineAt, type Statement } from '../outline';
import { insertAfter, insertBefore, mentions, replace } from './edits';
import { raceFix } from './races';

type Of<Type extends Evidence['type']> = Extract<Evidence, { type: Type }>;

const CALLS_CUDA = /<<<|\bcuda[A-Z]/;

function waitFix({ second }: Of<'unordered'>, span: Span, outline: Outline): Fix | undefined {
  if (second.by !== 'the host') return undefined;
  const path = outline.pathTo(span);
  // Once before a loop that queues nothing, rather than in each of its rounds.
  const statement = path.find(
    ({ kind, code }, depth) =>
      path[depth - 1]?.kind === 'block' && (kind === 'simple' || !CALLS_CUDA.test(code)),
  );
  if (!statement || statement.code.includes('<<<')) return undefined;
  return {
    title: 'Wait for the GPU first',
    edits: [insertBefore(outline, statement, 'cudaDeviceSynchronize();')],
  };
}

function freeing(deallocator: string, pointer: string): string {
  return deallocator.startsWith('delete') ? `${deallocator} ${pointer};` : `${deallocator}(${pointer});`;
}

function deallocatorFix({ problem, allocation }: Of<'free'>, span: Span, outline: Outline): Fix | undefined {
  const right = allocation && DEALLOCATORS[allocation.origin];
  const statement = outline.pathTo(span).at(-1);
  if (problem !== 'wrong-deallocator' || !right || !statement) return undefined;
  const call = /^(?:(?:std::)?free|cudaFree(?:Host)?)\s*\((.+)\);$|^delete\b\s*(?:\[\s*\])?\s*(.+);$/.exec(
    statement.code,
  );
  if (!call) return undefined;
  return {
    title: `Free it with \`${right}\``,
    edits: [replace(outline, statement, freeing(right, call[1] ?? call[2]))],
  };
}

/** Only for a pointer that is declared beside its one allocation, and is never freed, moved or handed on. */
function leakFix(
  { allocation: { name, origin } }: Of<'leak'>,
  span: Span,
  outline: Outline,
): Fix | undefined {
  const path = outline.pathTo(span);
  const block = path.findLast(({ kind }) => kind === 'block');
  const right = DEALLOCATORS[origin];
  if (!block || !right || !name || !/^\w+$/.test(name)) return undefined;
  const inMain = mentions(path[0].head, 'main');
  const declares = ({ kind, code }: Statement) =>
    kind === 'simple' &&
    new RegExp(`^(?!static)\\w[^=(]*\\*\\s*${name}\\b`).test(code.replace(/=[^,;]*/g, ''));
  const uses = block.children.filter((statement) => mentions(statement.code, name) && !declares(statement));
  const handedOn = new RegExp(
    `(=|return|[fF]ree\\w*\\s*\\()\\s*${name}\\b(?!\\s*\\[)|\\b${name}\\s*([-+]?=[^=]|\\+\\+|--)`,
  );
  const code = uses.map((use) => use.code).join('');
  if (!block.children.some(declares) || handedOn.test(code)) return undefined;
  if (code.match(new RegExp(`&\\s*${name}\\b(?!\\s*\\[)`, 'g'))?.length !== 1) return undefined;
  if (path.at(-2) !== block || !(inMain || uses.every((use) => CALLS_CUDA.test(use.code)))) return undefined;
  const last = block.children[block.children.length - 1];
  const leaves = /^(return|exit)\b/.test(last.code);
  const earlyExit = inMain && block === path[1] ? /\breturn\s+0/ : /\b(return|break|continue)\b/;
  const body = leaves ? block.children.slice(0, -1) : block.children;
  if (body.some((statement) => earlyExit.test(statement.code)) || (leaves && uses.includes(last)))
    return undefined;
  const edit = (leaves ? insertBefore : insertAfter)(outline, last, freeing(right, name));
  return { title: `Free \`${name}\` at the end`, edits: [edit] };
}

/** Zero is the right start only for a sum or a count. */
function startingValueFix({ name, from }: Of<'unwritten'>, span: Span, outline: Outline): Fix | undefined {
  if (!name || !/^\w+$/.test(name) || from?.file !== span.file) return undefined;
  const sums = new RegExp(`^(${name}([-+]=|\\+\\+|=${name}\\+)|\\+\\+${name}\\b)`);
  const use = outline.pathTo(span).at(-1)?.code.replace(/\s/g, '') ?? '';
  const end = outline.endOf(from);
  const pointer = outline.text.slice(0, outline.startOf(from)).trimEnd().endsWith('*');
  if (!sums.test(use) || pointer || !/^\s*[,;]/.test(outline.text.slice(end))) return undefined;
  return { title: `Start \`${name}\` at zero`, edits: [{ span: outline.spanOf(end), text: ' = 0' }] };
}

function fixOne({ evidence, span }: Finding, module: Module): Fix | undefined {
  if (!span || module.files[span.file].library) return undefined;
  const outline = outlineAt(span, module);
  switch (evidence.type) {
    case 'race':
      return raceFix(evidence, span, module);
    case 'unordered':
      return waitFix(evidence, span, outline);
    case 'free':
      return deallocatorFix(evidence, span, outline);
    case 'leak':
      return leakFix(evidence, span, outline);
    case 'unwritten':
      return startingValueFix(evidence, span, outline);
    default:
      return undefined;
  }
}

/** A wait before the first access also serves those further down its function, if nothing is queued in between. */
function isCoveredByWait({ evidence, span }: Finding, first: Finding, module: Module): boolean {
  if (evidence.type !== 'unordered' || !span || first.span?.file !== span.file) return false;
  const outline = outlineAt(span, module);
  const [from, to] = [outline.startOf(first.span), outline.startOf(span)];
  const sameFunction = outline.pathTo(span)[0] === outline.pathTo(first.span)[0];
  return sameFunction && from < to && !CALLS_CUDA.test(outline.text.slice(from, to));
}

/** One fix for all the findings of one bug, or none if any would be left. */
export function fixFor(findings: readonly Finding[], module: Module): Fix | undefined {
  const needed = findings.filter((finding) => !isCoveredByWait(finding, findings[0], module));
  const fixes = needed.flatMap((finding) => fixOne(finding, module) ?? []);
  if (fixes.length < needed.length) return undefined;
  const edits = new Map(fixes.flatMap((fix) => fix.edits).map((edit) => [JSON.stringify(edit), edit]));
  return { title: [...new Set(fixes.map(({ title }) => title))].join('. '), edits: [...edits.values()] };
}

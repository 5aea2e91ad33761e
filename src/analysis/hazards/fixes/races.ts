import type { Fix } from '../../../ir/diagnostic';
import type { Module } from '../../../ir/module';
import type { Span } from '../../../ir/span';
import type { Evidence } from '../../../machine/finding';
import { type Outline, outlineAt, type Statement } from '../outline';
import { elementOf } from '../words';
import { type Edit, insertAfter, insertBefore, mentions, replace } from './edits';
import { isBlockUniform } from './uniform';

type Race = Extract<Evidence, { type: 'race' }>;

const BARRIER = '__syncthreads();';
const ADDABLE = ['int', 'unsigned int', 'unsigned long long', 'float', 'double'];
/** Rounds of a tree reduction, in which no thread reads a cell that another writes in the same round. */
const TREE_ROUNDS = [
  /^if\((\w+(?:\.x)?)<(\w+)\)\{?(\w+)\[\1\]\+=\3\[\1\+\2\];\}?$/,
  /^if\((\w+(?:\.x)?)%\(2\*(\w+)\)==0\)\{?(\w+)\[\1\]\+=\3\[\1\+\2\];\}?$/,
];

const squeezed = (code: string) => code.replace(/\s/g, '');
const isBarrier = ({ code }: Statement) => code.startsWith('__syncthreads');

function atomicFix(
  { allocation, other, between, volatile }: Race,
  span: Span,
  module: Module,
): Fix | undefined {
  const outline = outlineAt(span, module);
  const path = outline.pathTo(span);
  const statement = path.at(-1);
  const target = outline.textOf(span);
  if (statement?.kind !== 'simple' || volatile || !other.span || between === 'host-threads') return undefined;
  if (outline.startOf(other.span) !== outline.startOf(span) || /\+\+|--/.test(target)) return undefined;
  if (!ADDABLE.includes(elementOf(allocation, module)?.name ?? '')) return undefined;
  const before = outline.text.slice(statement.start, outline.startOf(span)).trim();
  const after = outline.text.slice(outline.endOf(span), statement.end).trim();
  const increments = /^\(?\+\+\(?\)?;$|^\(?\)?\+\+;$/.test(squeezed(before + after));
  const amount = increments ? '1' : before ? undefined : /^\+=\s*([^]+);$/.exec(after)?.[1];
  const array = /\w+/.exec(target)?.[0] ?? '';
  if (!amount || mentions(amount, array)) return undefined;
  // There the bug is an index that forgets its block, which an atomic would only hide.
  if (between === 'blocks' && /\[\D/.test(target) && !mentions(path[0].code, 'blockIdx')) return undefined;
  const address = target.startsWith('*') ? target.slice(1) : `&${target}`;
  return {
    title: 'Add atomically',
    edits: [replace(outline, statement, `atomicAdd(${address}, ${amount});`)],
  };
}

/** A barrier on each way from one statement to the other: down the block, and round the loop if there is one. */
function barrierEdits(outline: Outline, common: readonly Statement[], places: readonly number[]): Edit[] {
  const { children } = common[common.length - 1];
  const [early, late] = places.toSorted((a, b) => a - b);
  const loops = common.some(({ kind }) => kind === 'loop');
  const down = early < late && !children.slice(early, late).some(isBarrier);
  const round = loops && ![...children.slice(late), ...children.slice(0, early)].some(isBarrier);
  if (early === late && !TREE_ROUNDS.some((pattern) => pattern.test(squeezed(children[late].code))))
    return [];
  return [
    ...(down ? [insertBefore(outline, children[late], BARRIER)] : []),
    ...(round ? [insertAfter(outline, children[children.length - 1], BARRIER)] : []),
  ];
}

function barrierFix({ other, between }: Race, span: Span, module: Module): Fix | undefined {
  if ((between !== 'lanes' && between !== 'warps') || other.span?.file !== span.file) return undefined;
  const outline = outlineAt(span, module);
  const [here, there] = [outline.pathTo(span), outline.pathTo(other.span)];
  const shared = here.filter((statement) => there.includes(statement));
  const depth = shared.findLastIndex(
    ({ kind }, index) => kind === 'block' && isBlockUniform(outline, shared.slice(0, index + 1)),
  );
  if (depth < 0) return undefined;
  const places = [here, there].map((path) => shared[depth].children.indexOf(path[depth + 1]));
  if (places.includes(-1)) return undefined;
  const edits = barrierEdits(outline, shared.slice(0, depth + 1), places);
  return edits.length > 0 ? { title: 'Put a barrier between the accesses', edits } : undefined;
}

export function raceFix(race: Race, span: Span, module: Module): Fix | undefined {
  return atomicFix(race, span, module) ?? barrierFix(race, span, module);
}

// Finds the kernels of a program that has no `main`, and what a launch of each must respect.
import { check } from '../check';
import {
  type ArrayType,
  type CheckedProgram,
  type FunctionEntity,
  sizeOf,
  type Statement,
  type Type,
} from '../check/model';
import { forEachNode } from '../check/model/walk';
import type { Token } from '../lex/token';
import { parsePass, Sources } from '../program';
import { compareStarts } from '../spans';

export interface Kernel {
  readonly entity: FunctionEntity;
  readonly parameters: readonly { readonly name: string; readonly type: Type }[];
  /** Its body, with a space between all tokens. */
  readonly code: string;
  /** The lengths of its first shared array, outermost first. */
  readonly tile: readonly number[];
  /** The size of an element of its `extern __shared__` array, if it has one. */
  readonly dynamicElementBytes?: number;
}

/** A template's number is nearly always the size of a block or of a tile. */
const TEMPLATE_NUMBER = { line: '64', tile: '16' };

/** A file with more is a library, which no `main` of ours would suit. */
const MOST_KERNELS = 100;

/** For each kernel template, a line that instantiates it with `float` and a likely size. */
function instantiations(tokens: readonly Token[]): string[] {
  const text = tokens.map((token) => token.text).join(' ');
  const heads = text.matchAll(/\btemplate < ([^<>]+) > (?:static )?__global__ [^;{]*?(?<!\w)(?!__)(\w+) \(/g);
  const number = /Idx \. y/.test(text) ? TEMPLATE_NUMBER.tile : TEMPLATE_NUMBER.line;
  return Array.from(heads, ([, parameters, name], index) => {
    const given = parameters
      .split(',')
      .filter((each) => !each.includes('='))
      .map((each) => (/typename|class/.test(each) ? 'float' : /bool/.test(each) ? 'true' : number));
    return `auto __ww_kernel${index} = &${name}<${given.join(', ')}>;`;
  });
}

function lengthsOf(type: Type): number[] {
  return type.kind === 'array' && type.length ? [type.length, ...lengthsOf(type.element)] : [];
}

function sharedArrays(block: Statement): ArrayType[] {
  const arrays: ArrayType[] = [];
  forEachNode(block, (node) => {
    for (const { variable } of node.kind === 'declaration' ? node.variables : [])
      if (variable.memory === 'shared' && variable.type.kind === 'array') arrays.push(variable.type);
  });
  return arrays;
}

function describeKernel(entity: FunctionEntity, program: CheckedProgram, sources: Sources): Kernel[] {
  const body = program.bodyOf(entity);
  if (!body) return [];
  const { file, endLine } = body.span;
  const tokens = (sources.own.at(file)?.lexed.tokens ?? []).filter(
    ({ span }) => compareStarts(span, body.block.span) >= 0 && span.line <= endLine,
  );
  const shared = sharedArrays(body.block);
  const dynamic = shared.find((type) => type.length === undefined);
  return [
    {
      entity,
      parameters: body.parameters.map(({ name, type }, index) => ({ name: name || `unused${index}`, type })),
      code: tokens.map((token) => token.text).join(' '),
      tile: shared.map(lengthsOf).find((lengths) => lengths.length > 0) ?? [],
      dynamicElementBytes: dynamic && sizeOf(dynamic.element),
    },
  ];
}

/** In the order written. `home` is the file in which they must be visible. */
export function findKernels({ input, own, library }: Sources, home: number): Kernel[] {
  const { name, text } = input.files[home];
  const probes = own.flatMap(({ lexed }) => instantiations(lexed.tokens));
  const files = input.files.with(home, { name, text: [text, '', ...probes].join('\n') });
  const sources = new Sources({ ...input, files, units: [name] }, library.headers);
  const program = check(parsePass(sources, false).units, sources.files);
  const kernels = program.functions.filter(({ space, library }) => space === 'kernel' && !library);
  if (kernels.length > MOST_KERNELS) return [];
  return kernels
    .sort((a, b) => a.span.file - b.span.file || compareStarts(a.span, b.span))
    .flatMap((entity) => describeKernel(entity, program, sources));
}

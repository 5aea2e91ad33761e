// The host code for one kernel: allocate, fill, copy, launch, copy back, print and free.
import {
  describeArguments,
  describeType,
  isBool,
  isConst,
  qualifiedName,
  type Type,
  unqualified,
} from '../check/model';
import type { Kernel } from './kernels';
import { guessShape, isSizeName, type Shape } from './shape';

interface Buffer {
  readonly name: string;
  readonly element: Type;
  readonly read: boolean;
  readonly written: boolean;
}

const AXES = ['x', 'y', 'z'];
const PRINTED_ELEMENTS = 8;

const isNumber = ({ kind }: Type) => kind === 'integer' || kind === 'float';

/** The number that stands for an element when it is filled or printed: itself, or each of a struct's. */
function numbersIn(type: Type): { readonly path: string; readonly type: Type }[] {
  if (type.kind !== 'class') return isNumber(type) ? [{ path: '', type }] : [];
  return type.entity.fields
    .filter(
      (field) => isNumber(field.type) && !isConst(field.type) && (field.access ?? 'public') === 'public',
    )
    .map((field) => ({ path: `.${field.name}`, type: field.type }));
}

function describeBuffer(name: string, target: Type, { code }: Kernel): Buffer {
  const count = (pattern: string) => code.match(new RegExp(pattern, 'g'))?.length ?? 0;
  const subscripts = String.raw`(?:\[ (?:[^\][]|\[[^\]]*\])* \] )+`;
  const element = String.raw`(?: ${name} ${subscripts}|[;{})] \* ${name} )(?:\. \w+ )?`;
  const stores = count(`${element}= `) + count(String.raw`atomic\w+ \( (?:& )?(?:\( )?${name} `);
  const updates = count(String.raw`${element}(?:[-+*/|&^]=|\+\+|--) `);
  // A pointer that is passed on, or offset, may be written through.
  const escapes = count(String.raw`[(,=] (?:& ${name} |${name} (?!\[))`) > 0;
  return {
    name: name.replace(/^(?:d|g|dev)_(?=\w)|(?<=\w)_d$/, ''),
    element: unqualified(target),
    read: stores === 0 || count(` ${name}(?= )`) > stores,
    written: !isConst(target) && (stores + updates > 0 || escapes),
  };
}

function prepare({ name, element, read }: Buffer): string[] {
  const type = element.kind === 'void' ? 'char' : describeType(element);
  const declare = (variable: string) =>
    element.kind === 'void'
      ? `char *${variable}`
      : describeType({ kind: 'pointer', cv: 0, target: element }, variable);
  const fills = read ? numbersIn(element).map(({ path }) => `h_${name}[i]${path}`) : [];
  const bytes = `elements * sizeof(${type})`;
  return [
    `${declare(`h_${name}`)} = (${declare('').trim()})calloc(elements, sizeof(${type}));`,
    ...(fills.length > 0 ? [`for (int i = 0; i < elements; i++) ${fills.join(' = ')} = i % 10;`] : []),
    `${declare(`d_${name}`)};`,
    `cudaMalloc(&d_${name}, ${bytes});`,
    fills.length > 0
      ? `cudaMemcpy(d_${name}, h_${name}, ${bytes}, cudaMemcpyHostToDevice);`
      : `cudaMemset(d_${name}, 0, ${bytes});`,
    '',
  ];
}

function print({ name, element }: Buffer): string[] {
  const number = numbersIn(element).at(0);
  if (!number) return [];
  const wide = number.type.kind === 'integer' && number.type.size > 4;
  const format = number.type.kind === 'float' ? '%g' : wide ? '%lld' : '%d';
  const value = `${wide ? '(long long)' : ''}h_${name}[i]${number.path}`;
  return [
    `cudaMemcpy(h_${name}, d_${name}, elements * sizeof(${describeType(element)}), cudaMemcpyDeviceToHost);`,
    `for (int i = 0; i < ${PRINTED_ELEMENTS} && i < elements; i++) printf("${name}[%d]${number.path} = ${format}\\n", i, ${value});`,
  ];
}

function scalarFor(name: string, type: Type, size: string): string {
  if (isBool(type)) return 'true';
  if (type.kind === 'integer') return isSizeName(name) ? size : `/* ${name} */ 1`;
  return `/* ${name} */ ${type.kind === 'float' ? '2' : `${describeType(unqualified(type))}{}`}`;
}

function configure({ block, manyBlocks }: Shape, size: string): string[] {
  const blocks = block.map((_, axis) => `(${size} + block.${AXES[axis]} - 1) / block.${AXES[axis]}`);
  return [`dim3 block(${block.join(', ')});`, `dim3 grid(${manyBlocks ? blocks.join(', ') : 1});`];
}

export function writeLaunch(kernel: Kernel): string[] {
  const { entity, parameters, dynamicElementBytes } = kernel;
  const shape = guessShape(kernel);
  const size = shape.rank > 1 ? 'side' : 'elements';
  const buffers: Buffer[] = [];
  const given = parameters.map(({ name, type }) => {
    if (type.kind !== 'pointer') return scalarFor(name, type, size);
    if (type.target.kind === 'function') return `/* ${name} */ nullptr`;
    const buffer = describeBuffer(name, type.target, kernel);
    buffers.push(buffers.some((other) => other.name === buffer.name) ? { ...buffer, name } : buffer);
    return `d_${buffers[buffers.length - 1].name}`;
  });
  const callee =
    qualifiedName(entity) + (entity.templateArguments ? describeArguments(entity.templateArguments) : '');
  const threads = shape.block.map((_, axis) => `block.${AXES[axis]}`).join(' * ');
  const shared = dynamicElementBytes ? `, ${threads} * ${dynamicElementBytes}` : '';
  const rest = [
    ...(shape.rank > 1 && buffers.length > 0
      ? [`const int elements = ${Array(shape.rank).fill(size).join(' * ')};`]
      : []),
    '',
    ...buffers.flatMap(prepare),
    ...configure(shape, size),
    `${callee}<<<grid, block${shared}>>>(${given.join(', ')});`,
    'cudaError_t status = cudaGetLastError();',
    'if (status == cudaSuccess) status = cudaDeviceSynchronize();',
    `if (status != cudaSuccess) printf("${entity.name} failed: %s\\n", cudaGetErrorString(status));`,
    '',
    ...buffers.filter(({ written }) => written).flatMap(print),
    ...buffers.flatMap(({ name }) => [`cudaFree(d_${name});`, `free(h_${name});`]),
  ];
  return rest.some((line) => line.includes(size))
    ? [`const int ${size} = ${shape.size};`, ...rest]
    : rest.slice(1);
}

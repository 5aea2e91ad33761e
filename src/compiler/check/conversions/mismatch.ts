import { describeOperand } from '../expressions/operand';
import type { Operand } from '../expressions/operand';
import { describeType, isConst, qualifiedName, qualifiersOf, withoutReference } from '../model';
import type { Expression, FunctionEntity, Type } from '../model';
import type { Scope } from '../names/scope';
import { fail, insertAfter, insertBefore, poison, quote } from '../report';
import type { Advice } from '../report';
import { decayed, hasError, isArithmetic, sameUnqualified } from '../types/relations';

/** What a conversion was for, which words its error. */
export interface Purpose {
  readonly action: 'initialize' | 'assign' | 'return' | 'pass' | 'test';
  /** Of the variable or the function. */
  readonly name?: string;
  readonly position?: number;
}

function sentence(from: string, to: string, { action, name, position }: Purpose): string {
  switch (action) {
    case 'initialize':
      return name
        ? `\`${name}\` is ${to}, and cannot be initialised from ${from}`
        : `${to} cannot be initialised from ${from}`;
    case 'assign':
      return `${from} cannot be assigned to ${to}`;
    case 'return':
      return `this returns ${from}, but \`${name}\` must return ${to}`;
    case 'pass':
      return `argument ${position} of ${name ? `\`${name}\`` : 'this call'} is ${from}, but must be ${to}`;
    case 'test':
      return `${from} cannot be tested as true or false`;
  }
}

const CONTENTS = new Map([
  ['std::vector', '.data()'],
  ['std::array', '.data()'],
  ['std::basic_string', '.c_str()'],
  ['std::unique_ptr', '.get()'],
  ['std::shared_ptr', '.get()'],
]);

function isPrimary({ kind }: Expression): boolean {
  return kind === 'variable' || kind === 'member' || kind === 'call' || kind === 'dereference';
}

function pointerAdvice(value: Expression, from: Type, to: Type): Advice | undefined {
  if (to.kind !== 'pointer') {
    return from.kind === 'pointer' && sameUnqualified(from.target, to) && value.kind !== 'string'
      ? { help: 'This is a pointer. Use `*` or an index to get the value that it points to.' }
      : undefined;
  }
  const accessor =
    from.kind === 'class' && from.entity.library ? CONTENTS.get(qualifiedName(from.entity)) : undefined;
  if (accessor)
    return {
      help: `For a pointer to its contents, use \`${accessor}\`.`,
      fix: insertAfter(value.span, accessor, `Add \`${accessor}\``),
    };
  if (from.kind === 'class' && qualifiedName(from.entity) === 'thrust::device_vector')
    return { help: 'For a pointer that a kernel can use, write `thrust::raw_pointer_cast(v.data())`.' };
  if (
    value.category === 'lvalue' &&
    isPrimary(value) &&
    (sameUnqualified(value.type, to.target) || (to.target.kind === 'void' && from.kind !== 'pointer'))
  ) {
    return { help: 'Pass its address, with `&`.', fix: insertBefore(value.span, '&', 'Add `&`') };
  }
  if (from.kind !== 'pointer') return undefined;
  if (from.target.kind === 'void') {
    const cast = `(${describeType(to)})`;
    return {
      notes: [{ text: 'CUDA is C++, which unlike C does not convert `void *` by itself.' }],
      help: `Cast it with \`${cast}\`.`,
      ...(isPrimary(value) && { fix: insertBefore(value.span, cast, `Add \`${cast}\``) }),
    };
  }
  if (from.target.kind === 'array' && to.target.kind === 'pointer') {
    return {
      notes: [{ text: 'A two-dimensional array is one block of rows. It holds no pointers to them.' }],
      help: `Take it as ${quote(from)}, or pass a flat pointer and index it with \`row * width + column\`.`,
    };
  }
  return qualifiersOf(from.target) & ~qualifiersOf(to.target)
    ? { help: `That would drop a qualifier of ${quote(from.target)}. Add it to the other side.` }
    : undefined;
}

function functionAsValue({ name, library }: FunctionEntity): string {
  return library
    ? `\`${name}\` is a function of the library. Did you forget to declare a variable of this name?`
    : `To call it, write \`${name}(...)\`.`;
}

export function adviceFor(value: Operand, target: Type): Advice | undefined {
  if (!('type' in value)) return undefined;
  const from = decayed(value.type);
  const to = withoutReference(target);
  if (value.kind === 'launch')
    return {
      notes: [{ text: 'A launch gives no value, not even an error code.' }],
      help: 'Call `cudaGetLastError()` on the next line.',
    };
  if (value.kind === 'function' && to.kind !== 'pointer') return { help: functionAsValue(value.function) };
  if (value.kind === 'variable' && value.variable.attributes?.special && isArithmetic(to)) {
    return {
      help: `\`${value.variable.name}\` has three parts: \`.x\`, \`.y\` and \`.z\`.`,
      fix: insertAfter(value.span, '.x', 'Add `.x`'),
    };
  }
  if (to.kind === 'array')
    return { help: 'Give an array a list in braces, or copy into it with a loop or `memcpy`.' };
  if (target.kind === 'reference' && !isConst(to) && sameUnqualified(from, to)) {
    const why = target.rvalue
      ? 'An rvalue reference takes only temporaries, or `std::move(x)`.'
      : `A plain reference could change what it refers to, so it cannot take ${value.category === 'lvalue' ? 'something `const`' : 'a temporary'}.`;
    return { notes: [{ text: why }], help: `Take it by value, or as \`const ${describeType(to)} &\`.` };
  }
  return pointerAdvice(value, from, to);
}

export function reportMismatch(scope: Scope, operand: Operand, target: Type, purpose: Purpose): Expression {
  const broken = (type: Type) => hasError(type) || (type.kind === 'class' && type.entity.detail.broken);
  if (broken(withoutReference(target)) || ('type' in operand && broken(operand.type)))
    return poison(operand.span);
  // Adding `&` would make a call of `free` compile, but never make it right.
  return fail(
    scope,
    operand.span,
    'cannot-convert',
    sentence(describeOperand(operand), quote(target), purpose),
    /free/i.test(purpose.name ?? '') ? undefined : adviceFor(operand, target),
  );
}

import type { Parent } from './entity';
import { CONST, VOLATILE } from './type';
import type { Pattern, Qualifiers, TemplateArgument, Type } from './type';
import { isBool } from './types';

const KNOWN_BY_ALIAS = new Map([
  ['CUstream_st *', 'cudaStream_t'],
  ['CUevent_st *', 'cudaEvent_t'],
  ['cudaError', 'cudaError_t'],
]);

interface Nameable {
  readonly name: string;
  readonly parent?: Parent;
}

/** As a student would say it, with enclosing names but no template arguments: `Matrix::at`, `std::max`. */
export function qualifiedName({ name, parent }: Nameable): string {
  const hidden = !parent || parent.kind === 'function' || (parent.kind === 'enum' && !parent.scoped);
  const prefix = hidden ? '' : qualifiedName(parent);
  return prefix && name ? `${prefix}::${name}` : prefix || name;
}

/** As a student would write it: `const float *`, `int[4][4]`, `std::vector<int>`. */
export function describeType(type: Type, declarator = ''): string {
  const named = type.kind === 'pointer' ? type.target : type;
  const alias =
    'entity' in named && named.entity.library
      ? KNOWN_BY_ALIAS.get(`${named.entity.name}${named === type ? '' : ' *'}`)
      : undefined;
  if (alias) return joinDeclarator(describeQualifiers(type.cv) + alias, declarator);
  switch (type.kind) {
    case 'pointer':
    case 'reference':
    case 'member-pointer': {
      const sign =
        type.kind === 'pointer'
          ? '*'
          : type.kind === 'reference'
            ? type.rvalue
              ? '&&'
              : '&'
            : `${describeType(type.owner)}::*`;
      const inner = `${sign}${describeQualifiers(type.cv)}${declarator}`.trim();
      const binds = type.target.kind === 'array' || type.target.kind === 'function';
      return describeType(type.target, binds ? `(${inner})` : inner);
    }
    case 'array':
      return describeType(type.element, `${declarator}[${type.length ?? ''}]`);
    case 'function': {
      const parameters = [
        ...type.parameters.map((each) => describeType(each)),
        ...(type.variadic ? ['...'] : []),
      ];
      const suffix = ` ${describeQualifiers(type.thisCv)}${type.thisRef ?? ''}`.trimEnd();
      return describeType(type.result, `${declarator}(${parameters.join(', ')})${suffix}`);
    }
    default:
      return joinDeclarator(describeQualifiers(type.cv) + describeLeaf(type), declarator);
  }
}

function joinDeclarator(specifiers: string, declarator: string): string {
  return declarator === '' || declarator.startsWith('[')
    ? specifiers + declarator
    : `${specifiers} ${declarator}`;
}

function describeQualifiers(cv: Qualifiers): string {
  return (cv & CONST ? 'const ' : '') + (cv & VOLATILE ? 'volatile ' : '');
}

function describeLeaf(type: Type): string {
  switch (type.kind) {
    case 'integer':
    case 'float':
      return type.name;
    case 'enum':
      return type.entity.name ? qualifiedName(type.entity) : 'unnamed enum';
    case 'class': {
      const { entity } = type;
      if (entity.closure) return 'lambda';
      if (!entity.name) return `unnamed ${entity.key}`;
      const name = qualifiedName(entity);
      if (!entity.templateArguments) return name;
      const args = describeArguments(entity.templateArguments);
      // The character streams and strings are known by their aliases.
      if (name.startsWith('std::basic_') && /^<char[,>]/.test(args)) return name.replace('basic_', '');
      return name + args;
    }
    case 'nullptr':
      return 'std::nullptr_t';
    case 'dependent':
      return describePattern(type.pattern);
    default:
      return type.kind;
  }
}

function describePattern(pattern: Pattern): string {
  switch (pattern.form) {
    case 'parameter':
      return pattern.parameter.name;
    case 'instance':
      return (
        ('pattern' in pattern.head ? describeType(pattern.head) : pattern.head.name) +
        describeArguments(pattern.args)
      );
    case 'array':
      return describeType(pattern.element, `[${describeType(pattern.length)}]`);
    case 'expansion':
      return `${describeType(pattern.of)}...`;
    case 'opaque':
      return 'auto';
  }
}

const DEFAULTED_ARGUMENT = /^(std|thrust)::(\w*allocator|char_traits|default_delete)</;

export function describeArguments(args: readonly TemplateArgument[]): string {
  const described = args.flatMap(describeArgument);
  return `<${described.filter((text, index) => index === 0 || !DEFAULTED_ARGUMENT.test(text)).join(', ')}>`;
}

function describeArgument(argument: TemplateArgument): string[] {
  switch (argument.kind) {
    case 'pack':
      return argument.items.flatMap(describeArgument);
    case 'value':
      return [isBool(argument.type) ? String(argument.value !== 0n) : String(argument.value)];
    case 'address':
      return [qualifiedName(argument.entity)];
    case 'template':
      return [argument.template.name];
    default:
      return [describeType(argument)];
  }
}

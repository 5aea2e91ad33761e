import type * as ast from '../../parse/ast';
import { integerConstant } from '../expressions/constants';
import type { Attributes } from '../model';
import type { Scope } from '../names/scope';
import { error } from '../report';

const LARGEST_ALIGNMENT = 16;

export function readAttributes(
  scope: Scope,
  first: readonly ast.Attribute[],
  second: readonly ast.Attribute[] = [],
): Attributes | undefined {
  if (first.length + second.length === 0 || scope.dependent) return undefined;
  const attributes: Attributes = {};
  for (const { name, arguments: args, span } of [...first, ...second]) {
    const argument = args.at(0);
    const text = argument?.kind === 'string' ? argument.text : '';
    const number = () =>
      argument && Number(integerConstant(scope, argument, `the argument of \`${name}\``) ?? 1n);
    switch (name) {
      case 'ww::native':
        attributes.native = text;
        break;
      case 'ww::op':
        attributes.op = text;
        break;
      case 'ww::outline':
        attributes.outline = true;
        break;
      case 'ww::special':
        attributes.special = true;
        break;
      case 'ww::unsupported':
        attributes.unsupported = text;
        break;
      case 'ww::caveat':
        attributes.caveat = text;
        break;
      case 'deprecated':
        attributes.deprecated = text;
        break;
      case 'noreturn':
      case 'nodiscard':
      case 'packed':
        attributes[name] = true;
        break;
      case 'maybe_unused':
      case 'unused':
        attributes.maybeUnused = true;
        break;
      case 'launch_bounds':
        attributes.maxThreadsPerBlock = number();
        break;
      case 'vector_size':
        attributes.unsupported = "GCC's vector types";
        break;
      case 'aligned': {
        const align = number() ?? LARGEST_ALIGNMENT;
        if (align >= 0 && (align & (align - 1)) === 0)
          attributes.align = Math.max(attributes.align ?? 1, align);
        else
          error(scope, span, 'invalid-alignment', `an alignment must be a power of two, and ${align} is not`);
        break;
      }
    }
  }
  return attributes;
}

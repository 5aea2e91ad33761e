import { CONST, describeType, unqualified, VOLATILE } from '../check/model';
import type { FloatName, IntegerName, Parent, TemplateArgument, Type } from '../check/model';

const BUILT_IN: Record<IntegerName | FloatName, string> = {
  bool: 'b',
  char: 'c',
  'signed char': 'a',
  'unsigned char': 'h',
  wchar_t: 'w',
  char16_t: 'Ds',
  char32_t: 'Di',
  short: 's',
  'unsigned short': 't',
  int: 'i',
  'unsigned int': 'j',
  long: 'l',
  'unsigned long': 'm',
  'long long': 'x',
  'unsigned long long': 'y',
  __int128: 'n',
  'unsigned __int128': 'o',
  float: 'f',
  double: 'd',
  'long double': 'e',
};

const GCC_STRING = 'NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE';

/** What `typeid(T).name()` gives: the Itanium ABI's spelling, without its back-references to repeated parts. */
export function mangleType(type: Type): string {
  if (type.cv !== 0) {
    return `${type.cv & VOLATILE ? 'V' : ''}${type.cv & CONST ? 'K' : ''}${mangleType(unqualified(type))}`;
  }
  switch (type.kind) {
    case 'integer':
    case 'float':
      return BUILT_IN[type.name];
    case 'nullptr':
      return 'Dn';
    case 'pointer':
      return `P${mangleType(type.target)}`;
    case 'reference':
      return `${type.rvalue ? 'O' : 'R'}${mangleType(type.target)}`;
    case 'array':
      return `A${type.length ?? ''}_${mangleType(type.element)}`;
    case 'member-pointer':
      return `M${mangleType(type.owner)}${mangleType(type.target)}`;
    case 'function': {
      const parameters = type.parameters.map(mangleType).join('') + (type.variadic ? 'z' : '');
      return `F${mangleType(type.result)}${parameters || 'v'}E`;
    }
    case 'class':
    case 'enum':
      return describeType(type) === 'std::string' ? GCC_STRING : mangleName(type.entity);
    default:
      return 'v';
  }
}

function mangleName(entity: Parent): string {
  const path: Parent[] = [];
  let outer: Parent = entity;
  for (; outer.parent && outer.kind !== 'function'; outer = outer.parent) path.unshift(outer);
  const inStd = path[0].kind === 'namespace' && path[0].name === 'std';
  const parts = path.slice(inStd ? 1 : 0).map((part) => {
    const args = part.kind === 'class' ? part.templateArguments : undefined;
    const name = part.name === '' && part.kind === 'namespace' ? '_GLOBAL__N_1' : part.name;
    return `${name.length}${name}${args ? `I${args.map(mangleArgument).join('')}E` : ''}`;
  });
  const joined = ((inStd ? 'St' : '') + parts.join('')).replace(/^St9allocator/, 'Sa');
  const name = parts.length > 1 ? `N${joined}E` : joined;
  if (outer.kind !== 'function') return name;
  const parameters = outer.name === 'main' ? '' : outer.type.parameters.map(mangleType).join('') || 'v';
  return `Z${outer.name.length}${outer.name}${parameters}E${name}`;
}

function mangleArgument(argument: TemplateArgument): string {
  switch (argument.kind) {
    case 'value':
      return `L${mangleType(argument.type)}${String(argument.value).replace('-', 'n')}E`;
    case 'pack':
      return `J${argument.items.map(mangleArgument).join('')}E`;
    case 'template':
      return `${argument.template.name.length}${argument.template.name}`;
    case 'address':
      return `XadL_Z${argument.entity.name.length}${argument.entity.name}EE`;
    default:
      return mangleType(argument);
  }
}

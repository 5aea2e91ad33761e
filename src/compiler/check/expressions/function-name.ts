import { describeArguments, describeType, qualifiedName } from '../model';
import type { FunctionEntity, TemplateArgument } from '../model';
import { classOf } from '../names/entities';
import type { TemplateHeader } from '../names/symbols';
import { patternOfFunction } from '../templates/functions';

function inGccStyle(text: string): string {
  return text
    .replace(
      /(unsigned )?\b(long long|long|short)\b(?! double)/g,
      (_, sign: string | undefined, size: string) => `${size} ${sign ?? ''}int`,
    )
    .replace(/ ([*&]+)(\w?)/g, (_, signs: string, next: string) => signs + (next && ` ${next}`));
}

function spellBindings(
  header: Pick<TemplateHeader, 'parameters'> | undefined,
  args: readonly TemplateArgument[] = [],
): string[] {
  return (header?.parameters ?? []).slice(0, args.length).map((parameter, index) => {
    const argument = args[index];
    const value = describeArguments([argument]).slice(1, -1);
    const prefix = argument.kind === 'value' ? `${describeType(argument.type)} ` : '';
    return `${prefix}${parameter.name?.text ?? '<anonymous>'} = ${argument.kind === 'pack' ? `{${value}}` : value}`;
  });
}

/** As in `void scale(T*, int) [with T = float]`. Unlike GCC, it spells a typedef as the type behind it. */
function prettyName(entity: FunctionEntity): string {
  const { detail, role } = entity;
  const owner = classOf(entity);
  const classHeader = owner?.detail.chosen?.specialization ?? owner?.detail.template?.definition;
  const open = classHeader?.parameters.map(({ name }) => name?.text).join(', ');
  const name = owner && open ? `${qualifiedName(owner)}<${open}>::${entity.name}` : qualifiedName(entity);
  const signature = describeType(detail.template ? patternOfFunction(detail.template) : entity.type, name);
  const prefix = detail.virtual
    ? 'virtual '
    : owner && role === 'free'
      ? 'static '
      : entity.constexpr
        ? 'constexpr '
        : '';
  const bindings = [
    ...spellBindings(detail.template?.definition, entity.templateArguments),
    ...spellBindings(classHeader, owner?.detail.chosen?.args),
  ];
  const written =
    role === 'constructor' || role === 'destructor' ? signature.slice('void '.length) : signature;
  return inGccStyle(prefix + written + (bindings.length > 0 ? ` [with ${bindings.join('; ')}]` : ''));
}

/** The text of `__func__` or one of its relatives. Undefined for any other name. */
export function predefinedText(name: string, entity: FunctionEntity | undefined): string | undefined {
  if (name === '__func__' || name === '__FUNCTION__') return entity?.name ?? '';
  if (name !== '__PRETTY_FUNCTION__') return undefined;
  return entity ? prettyName(entity) : 'top level';
}

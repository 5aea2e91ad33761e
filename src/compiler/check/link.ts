import type { Checker } from './checker';
import type { Addressable, FunctionType, Parent, TemplateArgument, Type, VariableEntity } from './model';
import { isInsideTemplate } from './names/entities';
import type { Scope } from './names/scope';
import { declaredHere, error } from './report';

/** Names things so that the same thing has the same name in every unit and pass. */
class Symbols {
  private readonly known = new Map<Parent | VariableEntity, string>();

  private readonly counts = new Map<string, number>();

  of(subject: Addressable | Type): string {
    return 'id' in subject ? this.entity(subject) : this.type(subject);
  }

  private entity(entity: Parent | VariableEntity): string {
    let symbol = this.known.get(entity);
    if (symbol === undefined) this.known.set(entity, (symbol = this.spell(entity)));
    return symbol;
  }

  private spell(entity: Parent | VariableEntity): string {
    const { parent, name, span } = entity;
    if (!parent) return '';
    if (entity.kind === 'namespace')
      return `${this.entity(parent)}${name || `(unit ${entity.scope.unit.index})`}::`;
    if (entity.kind === 'function' && entity.externC && !entity.internal) return name;
    const local = parent.kind === 'function';
    const around = parent.kind === 'namespace' ? this.entity(parent) : `${this.entity(parent)}::`;
    const place = local || name === '' ? `@${span.line}:${span.column}` : '';
    const args =
      entity.kind !== 'enum' && entity.templateArguments ? `<${this.list(entity.templateArguments)}>` : '';
    const unit =
      'internal' in entity && entity.internal && !local && !entity.library
        ? `(unit ${entity.detail.unit.index})`
        : '';
    const symbol =
      around + unit + name + place + args + (entity.kind === 'function' ? this.parameters(entity.type) : '');
    // Locals from one macro share a place, and two templates can give functions with one signature.
    const key = `${('scope' in entity ? entity.scope : entity.detail).unit.index}:${symbol}`;
    const earlier = this.counts.get(key) ?? 0;
    this.counts.set(key, earlier + 1);
    return earlier > 0 ? `${symbol}#${earlier}` : symbol;
  }

  private list(items: readonly TemplateArgument[]): string {
    return items.map((item) => this.type(item)).join();
  }

  private parameters({ parameters, variadic, thisCv, thisRef }: FunctionType): string {
    return `(${this.list(parameters)}${variadic ? '...' : ''})${thisCv || ''}${thisRef ?? ''}`;
  }

  private type(type: TemplateArgument): string {
    const cv = 'cv' in type && type.cv ? `${type.cv} ` : '';
    switch (type.kind) {
      case 'integer':
      case 'float':
        return cv + type.name;
      case 'class':
      case 'enum':
        return cv + this.entity(type.entity);
      case 'address':
        return type.entity.kind === 'field' ? type.entity.name : this.entity(type.entity);
      case 'pointer':
        return `${cv}*${this.type(type.target)}`;
      case 'reference':
        return (type.rvalue ? '&&' : '&') + this.type(type.target);
      case 'array':
        return `[${type.length ?? ''}]${this.type(type.element)}`;
      case 'function':
        return this.parameters(type) + this.type(type.result);
      case 'member-pointer':
        return `${cv}${this.type(type.owner)}::*${this.type(type.target)}`;
      case 'value':
        return `(${this.type(type.type)})${type.value}`;
      case 'template':
        return type.template.name;
      case 'pack':
        return `{${this.list(type.items)}}`;
      default:
        return cv + type.kind;
    }
  }
}

function mayRepeat(entity: Addressable): boolean {
  const inline = entity.kind === 'function' ? entity.inline : entity.detail.inline;
  return (
    (inline ?? false) ||
    entity.library ||
    entity.templateArguments !== undefined ||
    isInsideTemplate(entity.parent) ||
    entity.parent?.kind === 'function'
  );
}

/** Picks one definition for each symbol, and reports those that several units define. */
export class Linker {
  readonly symbols = new Symbols();
  private readonly definitions = new Map<string, Addressable>();
  private functionsSeen = 0;
  private variablesSeen = 0;

  constructor(
    private readonly checker: Checker,
    private readonly scope: Scope,
  ) {}

  /** Takes in whatever has been defined since it last looked. */
  update(): void {
    const { functions, variables } = this.checker;
    while (this.functionsSeen < functions.length) this.add(functions[this.functionsSeen++]);
    while (this.variablesSeen < variables.length) this.add(variables[this.variablesSeen++]);
  }

  private add(entity: Addressable): void {
    const symbol = this.symbols.of(entity);
    const first = this.definitions.get(symbol);
    if (!first || (first.library && !entity.library)) this.definitions.set(symbol, entity);
    if (!first || first.detail.unit === entity.detail.unit || mayRepeat(first) || mayRepeat(entity)) return;
    const inHeader = first.span.file === entity.span.file;
    error(
      this.scope,
      entity.span,
      'multiple-definition',
      `\`${entity.name}\` is defined in more than one source file`,
      {
        ...(inHeader
          ? { notes: [{ text: 'Each file that includes this header gets a definition of its own.' }] }
          : declaredHere(first, 'The other definition is here.')),
        help:
          entity.kind === 'function'
            ? 'Define it in one file only, or mark it `inline` or `static`.'
            : 'Define it in one file only, and declare it `extern` elsewhere.',
      },
    );
  }

  definitionOf<Entity extends Addressable>(entity: Entity): Entity {
    this.update();
    const found =
      entity.parent?.kind === 'function' ? undefined : this.definitions.get(this.symbols.of(entity));

    return found?.kind === entity.kind && found.detail.unit !== entity.detail.unit
      ? (found as Entity)
      : entity;
  }
}

import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import type {
  Access,
  Attributes,
  ClassEntity,
  EnumEntity,
  EnumeratorEntity,
  FieldEntity,
  FunctionEntity,
  FunctionType,
  NamespaceEntity,
  Parent,
  TemplateArgument,
  Type,
  VariableEntity,
} from '../model';
import type { Scope } from './scope';

/** The keys under which a class keeps members that have no ordinary name. */
export const CONSTRUCTOR = '(constructor)';
export const DESTRUCTOR = '(destructor)';
export const CONVERSION = '(conversion)';

export interface Declared {
  readonly name: string;
  span: Span;
  library: boolean;
  readonly parent?: Parent;
  access?: Access;
  attributes?: Attributes;
}

export interface Alias extends Declared {
  readonly kind: 'alias';
  readonly type: Type;
}

/** A template parameter with its argument. */
export interface Binding extends Declared {
  readonly kind: 'binding';
  readonly value: TemplateArgument;
}

export interface VariablePack extends Declared {
  readonly kind: 'variable-pack';
  readonly items: readonly VariableEntity[];
}

/** A member of an anonymous struct or union, seen from outside it. */
export interface IndirectField extends Declared {
  readonly kind: 'indirect-field';
  /** The anonymous object, unless that is itself a field. */
  readonly variable?: VariableEntity;
  readonly path: readonly FieldEntity[];
}

/** One `template <...>` and the scope that it was written in. */
export interface TemplateHeader {
  readonly parameters: readonly ast.TemplateParameter[];
  readonly scope: Scope;
}

export interface Templated<Node> extends TemplateHeader {
  readonly node: Node;
}

/** A partial specialisation, or an explicit one, which has no parameters. */
export interface Specialization<Node> extends Templated<Node> {
  readonly args: readonly ast.TemplateArgument[];
  pattern?: readonly TemplateArgument[];
}

interface TemplateBase extends Declared {
  readonly id: number;
  /** Of every declaration, since any of them may give default arguments. */
  readonly headers: TemplateHeader[];
}

export interface ClassTemplate extends TemplateBase {
  readonly kind: 'class-template';
  definition?: Templated<ast.ClassSpecifier>;
  readonly specializations: Specialization<ast.ClassSpecifier | undefined>[];
  readonly instances: Map<string, ClassEntity>;
  readonly guides: Templated<ast.DeductionGuide>[];
}

export interface VariableTemplate extends TemplateBase {
  readonly kind: 'variable-template';
  readonly definition: Templated<ast.SimpleDeclaration>;
  readonly specializations: Specialization<ast.SimpleDeclaration>[];
  readonly instances: Map<string, VariableEntity>;
}

export interface AliasTemplate extends TemplateBase {
  readonly kind: 'alias-template';
  readonly type: ast.TypeId;
  readonly instances: Map<string, Type>;
}

/** A function's declaration or definition, whichever form it was written in. */
export interface FunctionSyntax {
  readonly specifiers: ast.Specifiers;
  readonly declarator: ast.Declarator;
  readonly span: Span;
  readonly body?: () => ast.FunctionBody;
  readonly definedAs?: 'pure' | 'default' | 'delete';
  readonly override?: boolean;
  readonly final?: boolean;
}

export interface FunctionTemplate extends TemplateBase {
  readonly kind: 'function-template';
  readonly parent: Parent;
  readonly declaration: Templated<FunctionSyntax>;
  definition?: Templated<FunctionSyntax>;
  pattern?: FunctionType;
  /** Holds `undefined` while a signature is being substituted, which stops it from depending on itself. */
  readonly instances: Map<string, FunctionEntity | undefined>;
}

export type TypeTemplate = ClassTemplate | AliasTemplate;
export type Template = TypeTemplate | VariableTemplate | FunctionTemplate;
export type Callable = FunctionEntity | FunctionTemplate;

/** Whatever a name can stand for. */
export type Meaning =
  | NamespaceEntity
  | ClassEntity
  | EnumEntity
  | EnumeratorEntity
  | FieldEntity
  | FunctionEntity
  | VariableEntity
  | Alias
  | Binding
  | VariablePack
  | IndirectField
  | Template;

export function isCallable(meaning: Meaning): meaning is Callable {
  return meaning.kind === 'function' || meaning.kind === 'function-template';
}

export function isTag(meaning: Meaning): meaning is ClassEntity | EnumEntity {
  return meaning.kind === 'class' || meaning.kind === 'enum';
}

export function isType(argument: TemplateArgument): argument is Type {
  return 'cv' in argument;
}

export function namesType(meaning: Meaning): boolean {
  if (meaning.kind === 'binding') return isType(meaning.value) || meaning.value.kind === 'template';
  return (
    isTag(meaning) ||
    meaning.kind === 'alias' ||
    meaning.kind === 'class-template' ||
    meaning.kind === 'alias-template'
  );
}

export function operatorKey(operator: string): string {
  return /^[a-z]/.test(operator) ? `operator ${operator}` : `operator${operator}`;
}

export function keyOf(part: ast.NamePart): string {
  switch (part.kind) {
    case 'identifier':
      return part.text;
    case 'operator':
      return operatorKey(part.operator);
    case 'literal-operator':
      return `operator""${part.suffix}`;
    case 'conversion':
      return CONVERSION;
    case 'destructor':
      return DESTRUCTOR;
  }
}

export function templateArgumentsOf(part: ast.NamePart): readonly ast.TemplateArgument[] | undefined {
  return part.kind === 'identifier' || part.kind === 'operator' ? part.templateArguments : undefined;
}

export function isQualified(name: ast.Name): boolean {
  return name.global || name.qualifiers.length > 0;
}

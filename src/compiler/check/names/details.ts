import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import type { Unit } from '../checker';
import type {
  ClassEntity,
  Constant,
  Expression,
  ExpressionOf,
  FieldEntity,
  FieldInitializer,
  FunctionBody,
  FunctionEntity,
  Label,
  NotConstant,
  TemplateArgument,
  Type,
  VariableEntity,
} from '../model';
import type { Scope } from './scope';
import type { ClassTemplate, FunctionSyntax, FunctionTemplate, Specialization } from './symbols';

/** Syntax that is checked later, and the scope to check it in. */
export interface Deferred<Node> {
  readonly node: Node;
  readonly scope: Scope;
}

export interface ClassDetail {
  state: 'declared' | 'completing' | 'complete';
  definition?: ast.ClassSpecifier;
  template?: ClassTemplate;
  /** For an instance: the specialisation chosen, if any, and the arguments of its or the template's parameters. */
  chosen?: { readonly specialization?: Specialization<unknown>; readonly args: readonly TemplateArgument[] };
  /** Ours, or inside a template: its members are declared when first named, and checked when first used. */
  lazy: boolean;
  /** A mistake in its definition was reported, so missing members are not. */
  broken: boolean;
  final: boolean;
  /** Bases that depend on a template parameter, which unqualified lookup passes over. */
  readonly dependentBases: ClassEntity[];
  /** Friendship goes by name. */
  readonly friendNames: Set<string>;
  /** Friends defined in a lazy class, which only argument-dependent lookup finds. */
  hiddenFriends?: Scope;
  readonly fieldInitializers: Map<FieldEntity, ast.Initializer>;
  /** It was defined without a name, though a typedef may since have given it one. */
  anonymous: boolean;
  lambda?: LambdaDetail;
}

export interface LambdaDetail {
  readonly enclosing: Scope;
  readonly defaultCapture?: '=' | '&';
  readonly captures: Map<VariableEntity | 'this', FieldEntity>;
  readonly initializers: FieldInitializer[];
  /** Marked `__device__`. */
  readonly onDevice: boolean;
  readonly span: Span;
}

export type SpecialMember =
  | 'default-constructor'
  | 'copy-constructor'
  | 'move-constructor'
  | 'copy-assignment'
  | 'move-assignment'
  | 'destructor';

export interface FunctionDetail {
  readonly unit: Unit;
  /** Its name in its first declaration. */
  readonly declaredAt: Span;
  definition?: Deferred<FunctionSyntax>;
  synthesize?: (scope: Scope) => FunctionBody;
  template?: FunctionTemplate;
  /** Explicitly specialised, so it does not take its template's definition. */
  specialized?: boolean;
  readonly defaults: (Deferred<ast.Expression> | undefined)[];
  parameterNames: readonly string[];
  explicit: boolean;
  deleted: boolean;
  virtual: boolean;
  final: boolean;
  /** The compiler declared it. */
  implicit: boolean;
  /** An execution space was written. */
  spaceWritten: boolean;
  /** In device code: the calls that were evaluated while compiling, and so are not in its body. */
  constantCalls?: ExpressionOf<'call'>[];
  /** Implicit, or defaulted on its first declaration. */
  defaulted: boolean;
  special?: SpecialMember;
  /** Whether a defaulted member turns out trivial or deleted. */
  verdict?: 'trivial' | 'nontrivial' | 'deleted';
  /** The student's definition of a function that one of our headers declares. */
  replacesLibrary: boolean;
  state: 'unused' | 'queued' | 'checking' | 'checked';
  body?: FunctionBody;
  /** The student's code that first needed it, and through how many templates. */
  origin?: Span;
  depth: number;
  /** For an inherited constructor: its counterpart in each class that inherits it. */
  heirs?: Map<ClassEntity, FunctionEntity>;
}

export interface VariableDetail {
  readonly unit: Unit;
  initializer?: Expression;
  /** Works out `initializer`, for a variable of ours or of a template. */
  initialize?: () => void;
  constant?: Constant | NotConstant;
  /** It is among the program's variables. */
  listed?: boolean;
  inline?: boolean;
  /** What `decltype` gives for a structured binding. */
  boundType?: Type;
}

export interface JumpPoint {
  readonly span: Span;
  /** The initialised variables in scope there. */
  readonly live: readonly VariableEntity[];
}

export interface SwitchState extends JumpPoint {
  readonly type: Type;
  readonly cases: { readonly value: bigint; readonly label: Label }[];
  otherwise?: Label;
}

/** The state of one function body while it is checked. */
export interface Frame {
  readonly function: FunctionEntity;
  readonly lambda?: LambdaDetail;
  /** As written, so perhaps with `auto` in it. */
  readonly declaredResult: Type;
  readonly labels: Map<string, { readonly label: Label; target?: JumpPoint; readonly jumps: JumpPoint[] }>;
  readonly live: VariableEntity[];
  /** Locals whose scope has ended, to explain a later use. */
  readonly ended: VariableEntity[];
  /** For each `return`, the local that it names, if that could be built in the result. */
  readonly returned: (VariableEntity | undefined)[];
  /** How many of `live` are declared outside the innermost `try`. */
  outsideTry: number;
  loops: number;
  switch?: SwitchState;
}

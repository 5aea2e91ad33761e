/** Index into `Module.types`. */
export type TypeId = number;

interface Described {
  /** As a student would write it: `unsigned int`, `float[128]`, `Point *`. */
  readonly name: string;
  readonly size: number;
}

export interface Field {
  readonly name: string;
  readonly type: TypeId;
  readonly offset: number;
  /** For a bit-field: where it lies in the unit at `offset`. */
  readonly bits?: { readonly shift: number; readonly width: number };
}

/** What the views need to show a value. The machine itself never reasons about C++ types. */
export type DataType = Described &
  (
    | { readonly kind: 'integer' | 'char'; readonly signed: boolean }
    | { readonly kind: 'bool' | 'float' | 'opaque' }
    | { readonly kind: 'enum'; readonly signed: boolean; readonly names: Readonly<Record<string, string>> }
    | { readonly kind: 'pointer' | 'reference'; readonly target: TypeId }
    /** `count` is 0 where the length is known only at run time. */
    | { readonly kind: 'array'; readonly element: TypeId; readonly count: number }
    /** Fields of base classes are listed in place. */
    | {
        readonly kind: 'record';
        readonly fields: readonly Field[];
        /** For a library container that keeps nodes: its first two type arguments. */
        readonly typeArguments?: readonly TypeId[];
      }
  );

import type { Outline } from '../../../compiler/outline/types';
import type { Side } from '../../../ir/module';
import type { PacketArgument } from '../machine/types';

export type * from '../../../compiler/outline/types';

export type LoadResult = 'loads' | 'compiles' | 'fails';

export interface TargetGrid {
  readonly gpus: readonly { readonly name: string; readonly capability: number; readonly chosen: boolean }[];
  /** For each target, what each GPU could do with it alone. */
  readonly rows: readonly {
    readonly code: string;
    readonly built: boolean;
    readonly results: readonly LoadResult[];
  }[];
  /** What each GPU does with the whole build, and the target that it takes. */
  readonly build: readonly { readonly result: LoadResult; readonly code?: string }[];
}

/** The part of the Code view that needs no run. */
export interface ProgramOutline extends Outline {
  readonly targets: TargetGrid;
  /** `__CUDA_ARCH__` in the device pass. */
  readonly arch: number;
}

export interface ListedInstruction {
  /** Set on the first of a basic block. */
  readonly label?: string;
  readonly text: string;
  readonly kind: 'memory' | 'control' | 'arithmetic';
  /** The step just taken ran it, or is the access that the step made. */
  readonly mark?: 'step' | 'access';
}

/** Instructions in a row that come from one line. */
export interface ListedLine {
  readonly line: number;
  readonly source: string;
  readonly instructions: readonly ListedInstruction[];
}

export interface Listing {
  /** One of `CodeScene.listable`. */
  readonly name: string;
  readonly side: Side;
  readonly count: number;
  readonly lines: readonly ListedLine[];
}

/** The part that follows the run. */
export interface CodeScene {
  /** Where the step was taken. */
  readonly running?: { readonly side: Side; readonly file: number; readonly line: number };
  readonly listable: readonly string[];
  readonly listing?: Listing;
  /** The arguments of the launch at this line, while its packet exists. */
  readonly packet?: { readonly line: number; readonly args: readonly PacketArgument[] };
}

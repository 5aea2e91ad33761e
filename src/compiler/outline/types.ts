// A program's shape as the compiler sees it, as plain data. It exists even when the program has errors.
import type { Diagnostic } from '../../ir/diagnostic';
import type { Side } from '../../ir/module';
import type { Span } from '../../ir/span';

/** One side's copy of a function, or a variable that the other side has reached for. */
export interface GraphNode {
  readonly key: string;
  readonly name: string;
  readonly kind: 'host' | 'device' | 'both' | 'kernel' | 'variable';
  readonly side: Side;
  /** Absent for one from our headers. */
  readonly span?: Span;
  /** The whole definition. */
  readonly body?: Span;
  /** The functions of our headers that it calls, in order of first use. */
  readonly uses: readonly string[];
}

export interface GraphEdge {
  readonly from: string;
  readonly to: string;
  /** `address`: it is named and not called, as when it is given to `cudaLaunchKernel`. */
  readonly kind: 'call' | 'launch' | 'address' | 'use';
  /** The library function that makes the call on the student's behalf. */
  readonly through?: string;
  readonly span: Span;
  /** Why it is not allowed. */
  readonly problem?: Pick<Diagnostic, 'severity' | 'message' | 'notes' | 'help' | 'fix'>;
}

export interface CallGraph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

/** A line of source, and what each pass of the preprocessor makes of it. A side that it is cut from has no text. */
export interface SidedLine extends Partial<Record<Side, string>> {
  readonly line: number;
  readonly source: string;
}

export interface SidedFunction {
  readonly name: string;
  readonly kind: GraphNode['kind'];
  readonly file: number;
  readonly lines: readonly SidedLine[];
}

export interface LaunchArgument {
  readonly name: string;
  /** With its type: `const float *in`. */
  readonly declaration: string;
  /** As the launch writes it. */
  readonly text: string;
  readonly offset: number;
  readonly size: number;
}

export interface LaunchSite {
  readonly kernel: string;
  readonly span: Span;
  readonly text: string;
  /** Grid, block, bytes of shared memory and stream, as far as they are written. */
  readonly configuration: readonly string[];
  readonly args: readonly LaunchArgument[];
  readonly packetBytes: number;
}

export interface Outline extends CallGraph {
  readonly functions: readonly SidedFunction[];
  readonly launches: readonly LaunchSite[];
}

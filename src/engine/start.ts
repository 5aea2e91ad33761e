import { type Compilation, compile, type CompileInput } from '../compiler/compile';
import { headerLibrary } from '../headers';
import type { Diagnostic } from '../ir/diagnostic';
import type { Module } from '../ir/module';
import { FaultSignal } from '../machine/fault';
import { Session, type SessionOptions } from './session';

export function compileProgram(input: CompileInput): Compilation {
  return compile(input, headerLibrary);
}

/** Gives a diagnostic, with the code `limit`, if the program's globals do not fit in memory. */
export function startSession(module: Module, options: SessionOptions): Session | Diagnostic {
  try {
    return new Session(module, options);
  } catch (error) {
    if (!(error instanceof FaultSignal)) throw error;
    const largest = module.globals.reduce((a, b) => (b.size > a.size ? b : a));
    return {
      severity: 'error',
      code: 'limit',
      message: `\`${largest.name}\` does not fit: ${error.message}`,
      span: largest.span,
      help: 'Make the array smaller.',
    };
  }
}

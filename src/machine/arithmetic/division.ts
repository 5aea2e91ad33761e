import { FaultSignal } from '../fault';

/** The GPU divides in software and gives all ones. x86-64 raises SIGFPE. */
export function divideByZero(width: number): -1 {
  if (width > 1) return -1;
  throw new FaultSignal('divide-by-zero', 'an integer was divided by zero');
}

/** Call when the least signed value is divided. Its quotient by -1 wraps on the GPU, and raises SIGFPE on x86-64. */
export function checkOverflow(divisor: number, width: number): void {
  if (width === 1 && divisor === -1)
    throw new FaultSignal('divide-by-zero', 'an integer division overflowed');
}

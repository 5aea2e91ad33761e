import { FaultSignal } from '../fault';

/** The GPU divides in software and gives all ones. x86-64 raises SIGFPE. */
export function divideByZero(width: number): -1 {
  if (width > 1) return -1;
  throw new FaultSignal('divide-by-zero', 'an integer was divided by zero');
}

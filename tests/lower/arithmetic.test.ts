// Arithmetic is implemented four times over: by the constant evaluator, by folding, and by the machine for each side.
import { expect, test } from 'vitest';
import { run } from '../support/run';
import { randomProgram } from './random-program';

test.each([1, 2, 3, 4])('all four agree on the random expressions of seed %i', (seed) => {
  const { stdout, status, hazards } = run(randomProgram(seed, 40));
  expect({ status, hazards }).toEqual({ status: 'ok', hazards: [] });
  const [constant, ...others] = stdout.trimEnd().split('\n');
  expect(constant.split(' ')).toHaveLength(40);
  expect(others).toEqual([constant, constant, constant]);
});

import { expect, test } from 'vitest';
import { findOtherAccess } from '../../src/engine/other-access';
import { finish, start } from '../support/run';
import { sourceOf } from './support';

test.each([
  'scan-in-place-with-one-barrier',
  'shared-bins-merged-before-barrier',
  'shared-result-overwritten-by-second-reduction',
  'tiled-matmul-missing-first-barrier',
  'block-totals-added-without-atomic',
  'in-place-stencil-across-blocks',
  'warp-reduction-without-syncwarp',
])('the step found for %s makes the earlier access', (name) => {
  const session = finish(start(sourceOf(name)));
  const [hazard] = session.progress().hazards;
  const step = findOtherAccess(session, hazard);
  expect(step).toBeLessThanOrEqual(hazard.step);
  const { machine } = session.seek(step);
  expect(machine.find(({ kind }) => kind === 'step').span.line).toBe(hazard.otherSpan.line);
  expect(machine.flatMap(({ lanes = [] }) => lanes)).toContainEqual(
    expect.objectContaining({ allocation: hazard.rival.allocation, offset: hazard.rival.offset }),
  );
});

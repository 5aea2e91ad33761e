import type { Hue } from '../../analysis/narrate/sentence';
import type { VariableSpace } from '../../compiler/assist/types';
import type { Space } from '../../machine/memory/allocations';

/** A memory space has one colour in the editor, the views and the inspector. */
export const SPACE_HUES: Record<Space | VariableSpace, Hue> = {
  host: 'host',
  pinned: 'host',
  managed: 'global',
  global: 'global',
  constant: 'constant',
  packet: 'constant',
  shared: 'shared',
  local: 'local',
  register: 'local',
};

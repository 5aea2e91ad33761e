import type { VariableSpace } from '../../compiler/assist/types';
import type { Hue } from '../../engine/scene/types';

export const SPACE_HUES: Record<VariableSpace, Hue> = {
  host: 'host',
  register: 'local',
  local: 'local',
  shared: 'shared',
  global: 'global',
  managed: 'global',
  constant: 'constant',
};

// What the display options are called on the page.
import type { CloseUpChoice, Colouring, MapName, Shape } from '../../engine/scene/types';

export const SHAPE_NAMES: Record<Shape, string> = {
  row: 'Rows',
  matrix: 'Matrix',
  struct: 'Structs',
  heat: 'Heat map',
  image: 'Image',
};

export const COLOURING_NAMES: Record<Colouring, string> = {
  state: 'Written or not',
  owner: 'Owning thread',
  reads: 'Read count',
  writes: 'Write count',
};

export const MAP_NAMES: Record<MapName, string> = {
  logical: 'Logical: who sees it',
  physical: 'Physical: where it is',
};

export const CLOSE_UP_NAMES: Record<CloseUpChoice, string> = {
  auto: 'Follow the step',
  thread: 'Index formula',
  registers: 'Each lane’s variables',
  none: 'None',
};

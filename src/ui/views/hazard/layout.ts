import type { Picture } from '../../../analysis/hazards/picture-types';
import type { PlaceTrace } from '../../../engine/hazard-trace';
import { layoutBounds } from './bounds-layout';
import { layoutBus } from './bus-layout';
import type { Drawing } from './drawing';
import { layoutGates, layoutMask } from './gates-layout';
import { layoutLifetime } from './lifetime-layout';
import { layoutQueue } from './queue-layout';
import { layoutRace } from './race-layout';

/** Below this a picture is shrunk to fit. */
export const NARROWEST = 440;

export function layoutPicture(picture: Picture, width: number, traces: readonly PlaceTrace[] = []): Drawing {
  switch (picture.family) {
    case 'race':
      return layoutRace(picture, width, traces);
    case 'bounds':
      return layoutBounds(picture, width);
    case 'bus':
      return layoutBus(picture, width);
    case 'gates':
      return layoutGates(picture, width);
    case 'mask':
      return layoutMask(picture, width);
    case 'queue':
      return layoutQueue(picture, width);
    case 'lifetime':
      return layoutLifetime(picture, width);
  }
}

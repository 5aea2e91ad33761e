import type { NativeTable } from '../../machine/native';
import type { System } from '../system';
import { apiNatives } from './api';
import { arrayApi } from './arrays';
import { copyApi } from './copy-api';
import { deviceApi } from './device-api';
import { driverApi, driverErrorNatives } from './driver-api';
import { driverModuleApi } from './driver-modules';
import { errorNatives } from './error-natives';
import { graphApi } from './graph-api';
import { graphNodeApi } from './graph-nodes';
import { launchApi, launchNatives } from './launch-api';
import { managedApi } from './managed-api';
import { memoryApi, spaceNatives } from './memory-api';
import { nvtxNatives } from './nvtx';
import { poolApi } from './pool-api';
import { samplingNatives } from './sampling';
import { streamApi } from './stream-api';
import { textureApi, textureReferenceNatives } from './textures';

/** Everything that the CUDA headers declare and do not define. It does not touch `system.machine` yet. */
export function cudaNatives(system: System): NativeTable {
  return {
    ...apiNatives(system, {
      ...deviceApi,
      ...memoryApi,
      ...managedApi,
      ...copyApi,
      ...launchApi,
      ...streamApi,
      ...graphApi,
      ...graphNodeApi,
      ...poolApi,
      ...arrayApi,
      ...textureApi,
      ...driverApi,
      ...driverModuleApi,
    }),
    ...errorNatives(system),
    ...launchNatives(system),
    ...spaceNatives(system),
    ...nvtxNatives(system),
    ...samplingNatives(system),
    ...textureReferenceNatives(system),
    ...driverErrorNatives(system),
  };
}

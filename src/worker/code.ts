import type { Project } from '../share';

export function createCodeApi() {
  return {
    /** The part of the Code view that needs no run. */
    async outline({ files, gpu, targets }: Project) {
      return (await import('../engine/scene/code/outline')).programOutline({ files }, gpu, targets);
    },
  };
}

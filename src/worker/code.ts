import type { Project } from '../share';

/** Questions about the program's text, which need no run. */
export function createCodeApi() {
  return {
    async outline({ files, gpu, targets }: Project) {
      return (await import('../engine/scene/code/outline')).programOutline({ files }, gpu, targets);
    },

    async nvccZip(project: Project, folder: string) {
      return new Blob([(await import('../share/nvcc-zip')).nvccZip(project, folder)]);
    },
  };
}

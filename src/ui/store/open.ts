import { preview as FIRST_FRAME } from 'virtual:first-frame';
import type { Project } from '../../share';
import { createProject, decodeRoute, isLink, LinkError } from '../../worker/client';
import { EMBED } from '../embed/options';
import { type Example, EXAMPLES, FIRST_EXAMPLE } from '../examples';
import { rememberedOrigin, rememberOrigin, setSharedRoute } from './address';
import { hasUnsavedWork, save, saveFromNowOnAs } from './autosave';
import { UNTITLED } from './files';
import { listPrograms, loadProgram, type SavedId } from './library';
import { showPage } from './page';
import { abandonRun, type Preview, runFromStart } from './run';
import { NO_RUN, notify, type Origin, useStore } from './state';
import { showViewpoint } from './viewpoint';

const STARTER = `#include <cstdio>

__global__ void kernel() {
  printf("thread %d\\n", threadIdx.x);
}

int main() {
  kernel<<<1, 4>>>();
  cudaDeviceSynchronize();
}
`;

function mayLeave(): boolean {
  return (
    useStore.getState().saveStatus !== 'failed' ||
    confirm('This program could not be saved. Leave it anyway?')
  );
}

function show(project: Project, origin: Origin, saved?: SavedId, preview?: Preview): void {
  abandonRun();
  showPage();
  setSharedRoute();
  saveFromNowOnAs(saved);
  useStore.setState(({ opened }) => ({
    ...NO_RUN,
    project,
    opened: opened + 1,
    activeFile: 0,
    // An example or a link is there to be stepped through, and one's own program for its answer.
    showAllOutput: origin.kind === 'saved' || origin.kind === 'new',
    saveStatus: saved ? 'saved' : 'unedited',
  }));
  rememberOrigin(origin);
  document.title = `${project.title} · Warpwalk`;
  runFromStart({ atKernel: origin.kind !== 'link', plays: origin.kind === 'example', preview });
}

const currentGpu = () => useStore.getState().project.gpu;

export function openExample({ id, title, text, view }: Example): void {
  if (!mayLeave()) return;
  useStore.setState({ view });
  const project = createProject(title, [{ name: `${id}.cu`, text }], currentGpu());
  const isFirst = useStore.getState().opened === 0 && id === FIRST_EXAMPLE.id && project.gpu === 'toy';
  show(project, { kind: 'example', id }, undefined, isFirst ? FIRST_FRAME : undefined);
}

export function openNewProgram(): void {
  if (mayLeave())
    show(createProject(UNTITLED, [{ name: 'main.cu', text: STARTER }], currentGpu()), { kind: 'new' });
}

/** It is one of the student's programs from the start. */
export function openOwnProject(project: Project): void {
  if (!mayLeave()) return;
  show(project, { kind: 'new' });
  save(project);
}

/** False if the program is gone, or storage is blocked. */
export async function openSaved(id: string): Promise<boolean> {
  const saved = await loadProgram(id).catch(() => null);
  if (saved && mayLeave()) show(saved.project, { kind: 'saved', id }, { id, revision: saved.revision });
  return saved !== null;
}

async function openLink(): Promise<boolean> {
  if (!isLink(location.hash)) return false;
  try {
    const route = await decodeRoute(location.hash);
    if (!mayLeave()) return true;
    if (route.kind !== 'program') {
      void (await import('../lesson/open')).openLessonRoute(route);
      return true;
    }
    show(route.project, { kind: 'link' });
    if (route.at) showViewpoint(route.at);
    return true;
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    notify(error.message);
    return false;
  }
}

/** A link comes first, then what this tab had open, then the newest saved program, then an example. */
async function openAtStart(): Promise<void> {
  if (await openLink()) return;
  // Someone else's page must not show the student's own programs.
  if (EMBED) return openExample(FIRST_EXAMPLE);
  const origin = rememberedOrigin();
  const example = EXAMPLES.find(({ id }) => origin?.kind === 'example' && id === origin.id);
  if (example) return openExample(example);
  if (origin?.kind === 'saved' && (await openSaved(origin.id))) return;
  const newest = (await listPrograms().catch(() => [])).at(0);
  if (!newest || !(await openSaved(newest.id))) openExample(FIRST_EXAMPLE);
}

export async function startWorkspace(): Promise<void> {
  await openAtStart();
  // Back and Forward come with a remembered origin, and a link pasted into the address bar with none.
  addEventListener('popstate', () => void (rememberedOrigin() ? openAtStart() : openLink()));
  addEventListener('beforeunload', (event) => hasUnsavedWork() && event.preventDefault());
}

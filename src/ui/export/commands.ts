import type { Command } from '../commands';
import { notify, type State } from '../store/state';

const exporter = () => import('./export');
const hasPicture = ({ scene, view }: State) => scene !== undefined || view === 'code';

function report(exporting: Promise<void>): void {
  exporting.catch((error: Error) => notify(`The export failed. ${error.message}`));
}

export const EXPORT_COMMANDS = {
  exportSvg: {
    label: 'Export this view as SVG',
    keys: [],
    enabled: hasPicture,
    run: () => report(exporter().then(({ exportView }) => exportView('svg'))),
  },
  exportPng: {
    label: 'Export this view as PNG',
    keys: [],
    enabled: hasPicture,
    run: () => report(exporter().then(({ exportView }) => exportView('png'))),
  },
  exportProgram: {
    label: 'Export the program for nvcc',
    keys: [],
    run: () => report(exporter().then(({ exportProgram }) => exportProgram())),
  },
} satisfies Record<string, Command>;

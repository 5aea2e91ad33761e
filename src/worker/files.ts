import type { ChosenEntry, Intake, ProgramFiles } from '../share/intake';
import { IntakeError } from '../share/file-kinds';

export interface ChosenFile {
  /** With its folders, if it came in one. */
  readonly path: string;
  readonly file: File;
}

/** A file that defines `main`. */
export interface ProgramChoice {
  readonly name: string;
  readonly lines: number;
  readonly kernels: readonly string[];
}

/** An error's class does not survive the trip to the page, so a refusal is a value. */
export interface Refusal {
  readonly refusal: string;
}

function entryOf({ path, file }: ChosenFile): ChosenEntry {
  const read = () =>
    file.arrayBuffer().then(
      (buffer) => new Uint8Array(buffer),
      () => Promise.reject(new IntakeError(`${path} could not be read.`)),
    );
  return { name: path, size: file.size, inFolder: path.includes('/'), read };
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof IntakeError) return { refusal: error.message };
  throw error;
}

/** Unpacks and sorts what the user opened or dropped, away from the page's thread. */
export function createFilesApi() {
  let intake: Intake | undefined;
  return {
    async findPrograms(chosen: readonly ChosenFile[]): Promise<ProgramChoice[] | Refusal> {
      const { Intake } = await import('../share/intake');
      try {
        intake = await Intake.of(chosen.map(entryOf));
      } catch (error) {
        return asRefusal(error);
      }
      return intake.mains().map(({ name, text }) => ({
        name,
        lines: text.trimEnd().split('\n').length,
        kernels: [
          ...new Set(Array.from(text.matchAll(/__global__\s+void\s+(?!__)(\w+)/g), ([, kernel]) => kernel)),
        ],
      }));
    },

    /** Of the files that `findPrograms` last saw. Without `main`, all of them. */
    async takeProgram(main?: string): Promise<ProgramFiles | Refusal> {
      return (await intake?.program(main).catch(asRefusal)) ?? { refusal: 'Choose the files again.' };
    },
  };
}

import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { STANDING_TABS } from '../engine/tab-names';
import { GPUS } from '../share/project';
import type { GradeOptions } from './grade';
import type { LessonOptions } from './lesson';
import type { LinkOptions } from './link';
import type { RunOptions } from './run';
import { UsageError } from './usage-error';

const USAGE_EXIT_CODE = 2;

function wholeNumber(text: string): number {
  const value = Number(text);
  if (text.trim() === '' || !Number.isSafeInteger(value) || value < 0)
    throw new InvalidArgumentError('Give a whole number.');
  return value;
}

function seconds(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= 86_400))
    throw new InvalidArgumentError('Give a number of seconds, up to a day.');
  return value;
}

function architecture(text: string): string {
  if (!/^(sm|compute)_\d{2,3}a?$/.test(text)) throw new InvalidArgumentError('Give one such as sm_90.');
  return text;
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function registers(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, kernel, count] = /^(.+)=(\d+)$/.exec(text) ?? [];
  if (!(Number(count) >= 1 && Number(count) <= 255))
    throw new InvalidArgumentError('Give a kernel and a count from 1 to 255, such as blur=40.');
  return { ...earlier, [kernel]: Number(count) };
}

function port(text: string): number {
  if (wholeNumber(text) > 65_535) throw new InvalidArgumentError('Give a port up to 65535.');
  return Number(text);
}

function gpuOption(): Option {
  return new Option('--gpu <name>', 'the GPU to model').choices(GPUS.toSorted()).default('h100');
}

function examples(...commands: string[]): string {
  return ['\nExamples:', ...commands.map((command) => `  warpwalk ${command}`)].join('\n');
}

// What follows `--` is the program's, and commander would take it for more files.
const separator = process.argv.includes('--') ? process.argv.indexOf('--') : process.argv.length;
const programArgs = process.argv.slice(separator + 1);

const warpwalk = new Command('warpwalk')
  .version(version)
  .description('Run CUDA programs, and step through them, with no GPU.')
  .showHelpAfterError('Add --help to see the options.')
  .addHelpText(
    'after',
    `${examples('serve', 'run add.cu')}\n\n"warpwalk help COMMAND" gives a command's options.`,
  );

// Each command is loaded when used, so that none pays for another's start-up.
warpwalk
  .command('serve', { isDefault: true })
  .description('serve the app')
  .option('--port <n>', 'the port; 0 picks a free one', port, 5173)
  .option('--host <h>', 'the address to listen on', '127.0.0.1')
  .allowExcessArguments()
  .addHelpText('after', examples('serve --port 8080', 'serve --host 0.0.0.0    (for a whole classroom)'))
  .action(async (options: { port: number; host: string }, { args: [stray] }: Command) => {
    // As the default command, this one gets whatever is not a command.
    if (stray?.includes('.')) warpwalk.error(`error: to run a file, say "warpwalk run ${stray}"`);
    if (stray) warpwalk.error(`error: there is no command "${stray}"`);
    await (await import('./serve')).serve(options);
  });

warpwalk
  .command('run')
  .description('compile and run a program, and report its hazards')
  .usage('[options] <file...> [-- args]')
  .argument('<file...>', 'source files and their data, or a folder, a zip or a notebook')
  .showHelpAfterError("Add --help to see the options. Of nvcc's, it takes only -I and -D.")
  .option('--main <file>', 'which program to run, when several files have a main()')
  .option('--json', 'print only a report, as JSON')
  .addOption(gpuOption())
  .option('--seed <n>', 'picks the schedule of warps and blocks', wholeNumber, 0)
  .option('-I, --include <dir>', 'a folder to search for headers', collect)
  .option('-D, --define <name=value>', 'a macro', collect)
  .option('--arch <arch>', "the architecture to build for; by default the GPU's own", architecture)
  .option('--second-process', 'share the GPU with another process, in time slices')
  .option('--input <file>', 'a file that the program may open', collect)
  .option('--output-dir <dir>', 'where to save the files that the program writes')
  .option('--profile', 'print what each kernel and line cost, and what to try')
  .option('--trace <file>', 'save the timeline as a Chrome trace, which Perfetto opens')
  .option('--counts <file>', 'save the counts of each kernel, line and launch as CSV')
  .option('--registers <kernel=n>', "a kernel's registers per thread, in place of the estimate", registers)
  .option('--max-instructions <n>', 'end the run with the status "limit" after this many', wholeNumber)
  .addHelpText(
    'after',
    examples(
      'run add.cu',
      'run main.cu kernels.cu -D N=1024 --gpu t4 -- 100 fast',
      'run homework.zip --main part2.cu --output-dir results < input.txt',
    ),
  )
  .action(async (files: string[], options: RunOptions) => {
    process.exitCode = await (await import('./run')).run(files, options, programArgs);
  });

warpwalk
  .command('link')
  .description('print a link that opens a program or a lesson')
  .usage('[options] <file...> [-- args]')
  .argument('<file...>', 'source files, a folder, a zip or a notebook; or one lesson in Markdown')
  .option('--base <url>', 'where the app is served', 'http://127.0.0.1:5173/')
  .option('--main <file>', 'which program, when several files have a main()')
  .option('--title <text>', "the program's name; by default its first file's")
  .addOption(gpuOption())
  .option('--seed <n>', 'picks the schedule of warps and blocks', wholeNumber)
  .addOption(new Option('--view <name>', 'open this view, at the first kernel').choices(STANDING_TABS))
  .option('-I, --include <dir>', 'a folder to search for headers, which then go in the link', collect)
  .option('--input <file>', 'a file that the program may open', collect)
  .option('--stdin <file>', 'its standard input')
  .option('--embed', 'give the address for an iframe')
  .addHelpText('after', examples('link add.cu --base https://example.edu/warpwalk/', 'link week3.md'))
  .action(async (files: string[], options: LinkOptions) =>
    (await import('./link')).link(files, options, programArgs),
  );

warpwalk
  .command('lesson')
  .description('check lessons, by running all that they would run')
  .argument('<file...>', 'lessons, or a course.yaml or its folder')
  .option('--quiet', 'print only mistakes')
  .option('--programs <dir>', "write the lessons' programs there, for nvcc")
  .option('--wrong <dir>', 'a folder of wrong answers, ID.diff for each lesson, which must fail')
  .addHelpText('after', examples('lesson coalescing.md', 'lesson course.yaml --quiet'))
  .action(async (files: string[], options: LessonOptions) => {
    process.exitCode = (await import('./lesson')).reviewLessons(files, options);
  });

warpwalk
  .command('grade')
  .description("grade answers to a lesson's exercises")
  .argument('<lesson>', "a lesson's file, or the id of a built-in lesson")
  .argument('<submission...>', 'for each student, a source file, a folder or a zip')
  .addOption(new Option('--json', 'write the grades as JSON').conflicts(['csv', 'gradescope']))
  .addOption(new Option('--csv', 'write them for a spreadsheet').conflicts('gradescope'))
  .option('--gradescope', "write one submission's results.json")
  .option('--base <url>', 'where the app is served, for replay links', 'http://127.0.0.1:5173/')
  .option('--jobs <n>', 'how many to grade at once; by default one for each core', wholeNumber)
  .option('--timeout <seconds>', 'set a submission aside for review after this long', seconds, 60)
  .addHelpText(
    'after',
    examples('grade coalescing submissions/* --csv > grades.csv', 'grade week3.md answer.cu'),
  )
  .action(async (lesson: string, submissions: string[], options: GradeOptions) =>
    (await import('./grade')).grade(lesson, submissions, options),
  );

// What `grade` runs in each of its processes.
warpwalk
  .command('grade-job', { hidden: true })
  .action(async () => (await import('./grade-submission')).serveGrades());

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', () => process.exit(1));

// Once nothing is left to do or to write, this saves Node taking its heap apart.
process.once('beforeExit', (code) => process.exit(code));

warpwalk.parseAsync(process.argv.slice(0, separator)).catch((error: unknown) => {
  if (!(error instanceof UsageError)) throw error;
  process.stderr.write(`warpwalk: ${error.message}\n`);
  process.exitCode = USAGE_EXIT_CODE;
});

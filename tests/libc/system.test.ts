import { describe, expect, test } from 'vitest';
import { Session } from '../../src/engine';
import { headerLibrary } from '../../src/headers';
import { compileSource, finish, run, start } from '../support/run';

const inMain = (body) => `int main() {\n${body}\n}`;
const encode = (text) => new TextEncoder().encode(text);
const printed = (session) =>
  session
    .output()
    .map(({ text }) => text)
    .join('');

describe('standard input', () => {
  test('a read waits until its fields have been typed, and loses none of them', () => {
    const source = inMain(
      'int a, b; printf("? "); int got = scanf("%d %d", &a, &b); printf("%d %d %d", got, a + b, getchar());',
    );
    const session = finish(new Session(compileSource(source).module));
    for (const piece of ['1', '2\n', '30']) {
      expect([session.progress().state, printed(session)]).toEqual(['needs-input', '? ']);
      session.provideInput(piece);
      finish(session);
    }
    session.provideInput(null);
    expect(printed(finish(session))).toBe('? 2 42 -1');
  });
});

describe('files', () => {
  const copyFirstLine = (path) =>
    inMain(`char line[20]; fgets(line, 20, fopen("${path}", "r")); fputs(line, fopen("out/copy.txt", "w"));`);

  test.each(['in.txt', './in.txt', '../data/in.txt', 'C:\\\\lab\\\\in.txt'])(
    '%s finds the input file in.txt',
    (path) => {
      const session = finish(
        start(copyFirstLine(path), { files: [{ name: 'in.txt', bytes: encode('one\ntwo\n') }] }),
      );
      expect(session.writtenFiles()).toEqual([{ name: 'out/copy.txt', bytes: encode('one\n') }]);
    },
  );

  test('going back restores what a file held', () => {
    const session = finish(
      start(inMain(`FILE *f = fopen("log", "w");\nfputs("old", f);\nrewind(f);\nfputs("new", f);`)),
    );
    const contents = new Set();
    for (let step = session.progress().steps; step >= 0; step--) {
      session.seek(step);
      contents.add(session.system.writtenFiles().map(({ bytes }) => new TextDecoder().decode(bytes))[0]);
    }
    expect([...contents]).toEqual(['new', 'old', '', undefined]);
  });
});

describe('misuse', () => {
  test.each([
    ['int *p = (int *)malloc(4); free(p); free(p);', 'invalid-free', 'crashed'],
    ['int *p = (int *)malloc(8); free(p + 1);', 'invalid-free', 'crashed'],
    ['int local, *p = &local; free(p);', 'invalid-free', 'crashed'],
    ['int *p; cudaMallocManaged(&p, 4); free(p);', 'invalid-free', 'crashed'],
    ['int *p = new int[2]; delete p;', 'invalid-free', 'ok'],
    ['int *p = new int; free(p);', 'invalid-free', 'ok'],
    ['int *p = (int *)calloc(1, 4), *q = (int *)realloc(p, 8); *p = *q;', 'use-after-free', 'ok'],
    ['char small[4]; sprintf(small, "%d", 1234);', 'out-of-bounds', 'ok'],
    ['FILE *f = fopen("absent", "r"); fgetc(f);', 'out-of-bounds', 'crashed'],
    ['FILE *f = fopen("made", "w"); fclose(f); fclose(f);', 'use-after-free', 'ok'],
    ['printf("%d");', 'uninitialized-read', 'ok'],
  ])('%s is reported as %s', (body, kind, status) => {
    const report = run(inMain(body));
    expect(report.hazards[0]).toMatchObject({ kind, line: 2 });
    expect(report.status).toBe(status);
  });
});

describe('the process', () => {
  test('a failed assertion names its place and crashes', () => {
    const report = run(inMain('int n = 1; assert(n == 2);'));
    expect(report.stderr).toMatch(/: main\.cu:2: int main\(\): Assertion `n == 2' failed\.\n/);
    expect(report.status).toBe('crashed');
  });

  test('NDEBUG removes assertions', () => {
    expect(run(`#define NDEBUG\n#include <assert.h>\n${inMain('assert(0); puts("on");')}`).stdout).toBe(
      'on\n',
    );
  });

  test('pausing is harmless, and no other command is pretended to run', () => {
    expect(run(inMain('system("pause"); puts("on");'))).toMatchObject({
      status: 'ok',
      stdout: 'on\n',
      stderr: '',
    });
    expect(run(inMain('system("ls"); puts("on");'))).toMatchObject({
      stdout: '',
      diagnostics: [{ code: 'unsupported' }],
    });
  });

  test('sleeping advances the wall clock but not the processor clock', () => {
    const body =
      'time_t began = time(NULL); sleep(3); printf("%ld %ld", time(NULL) - began, clock() / CLOCKS_PER_SEC);';
    expect(run(`#include <unistd.h>\n${inMain(body)}`).stdout).toBe('3 0');
  });

  test("the device's heap runs out, and freeing makes room again", () => {
    const source = `__global__ void take() {
        void *first = malloc(5 << 20), *second = malloc(5 << 20);
        free(first);
        void *third = malloc(5 << 20);
        printf("%d %d %d", first != NULL, second != NULL, third != NULL);
        free(third);
      }
      ${inMain('take<<<1, 1>>>(); cudaDeviceSynchronize();')}`;
    expect(run(source)).toMatchObject({ stdout: '1 0 1', hazards: [] });
  });
});

test('a missing header is traced to its library, where that is known', () => {
  const names = ['cudnn.h', 'GL/glut.h', 'threads.h', 'stdio.h', 'my_helpers.h'].map(
    headerLibrary.missingLibrary,
  );
  expect(names).toEqual(['cuDNN', 'OpenGL', 'this part of the C standard library', undefined, undefined]);
});

test('output that is not UTF-8 keeps its bytes, to the last one', () => {
  const session = finish(start(inMain('putchar(200); printf("a"); printf("é"); putchar(0xe2);')));
  const written = session.output().flatMap(({ text, bytes }) => [...(bytes ?? encode(text))]);
  expect(written).toEqual([200, 97, 0xc3, 0xa9, 0xe2]);
});

test.each([
  ['csetjmp', 'jmp_buf place; setjmp(place);'],
  ['csignal', 'signal(SIGINT, SIG_IGN);'],
  ['cfenv', 'fesetround(FE_UPWARD);'],
  ['cwchar', 'wprintf(L"text");'],
  ['cmath', 'y1(2.0);'],
])('<%s> can be included, and only what it lacks is unsupported', (header, statement) => {
  expect(run(`#include <${header}>\n${inMain('puts("on");')}`).stdout).toBe('on\n');
  const { diagnostics } = run(`#include <${header}>\n${inMain(statement)}`);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
    { code: 'unsupported', line: 3, message: expect.stringContaining('Warpwalk does not support') },
  ]);
});

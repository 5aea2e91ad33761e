// One program whose every file is saved another way. The engine, the command and the page must all run it alike.
const utf8 = (text) => new TextEncoder().encode(text);
const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

/** Prints its name, what a kernel computed through a macro of two lines, and a line number. */
const clean = (name) => `#include <stdio.h>
#define TWICE(x) \\
    ((x) * 2)
static __global__ void kernel(int *out) { *out = TWICE(21); } // the answer
void ${name}() {
    int *d, h;
    cudaMalloc(&d, sizeof h);
    kernel<<<1, 1>>>(d);
    cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(d);
    printf("${name} %d %d\\n", h, __LINE__);
}
`;

const including = (path) => (text) => utf8(text.replace('<stdio.h>', `"${path}"`).replace('21', 'HALF'));

export const FORMS = {
  crlf: (text) => utf8(text.replaceAll('\n', '\r\n')),
  bare_cr: (text) => utf8(text.replaceAll('\n', '\r')),
  bom: (text) => utf8(`\ufeff${text}`),
  tabs: (text) => utf8(text.replaceAll('    ', '\t')),
  space_after_backslash: (text) => utf8(text.replace('\\\n', '\\ \t\r\n')),
  no_final_newline: (text) => utf8(`${text}// the end`),
  any_script: (text) => utf8(text.replace('the answer', 'ответ 答案 الجواب उत्तर “é” 🙂')),
  latin1_comment: (text) => latin1(text.replace('the answer', 'réponse à')),
  visual_studio: (text) => utf8(text.replace('<<<1, 1>>>', ' << <1, 1 >> > ')),
  pause: (text) => utf8(text.replace('cudaFree(d);', 'cudaFree(d); system("pause");')),
  writefile: (text) => utf8(`%%writefile cell.cu\n${text}`),
  cuda_cell: (text) => utf8(`\n%%cuda --name cell.cu\r\n${text}\n!nvcc cell.cu\n!./a.out`),
  parent_folder: including('../Common Files/half.h'),
  backslashes: including('..\\Common Files\\half.h'),
  letter_case: including('../common files/HALF.H'),
  lost_folder: including('half.h'),
  windows_path: including('C:\\Users\\me\\lab\\half.h'),
  library_case: (text) => utf8(text.replace('stdio', 'StdIO')),
  toolkit_path: (text) => utf8(text.replace('<stdio.h>', '"/usr/local/cuda-12.2/include/cuda_runtime.h"')),
};

const names = Object.keys(FORMS);

const MAIN = `#include <stdio.h>
void ${names.map((name) => `${name}()`).join(', ')};
int main() {
  ${names.map((name) => `${name}();`).join(' ')}
  int a, b;
  fscanf(fopen("..\\\\Data\\\\numbers.txt", "r"), "%d %d", &a, &b);
  printf("read %d\\n", a + b);
}`;

/** Also a second program, an old version of one file, and what tools leave behind. */
export const FOLDER = {
  'lab 1/src/main.cu': utf8(MAIN),
  ...Object.fromEntries(names.map((name) => [`lab 1/src/${name}.cu`, FORMS[name](clean(name))])),
  'lab 1/Common Files/half.h': utf8('#pragma once\n#include <stdio.h>\n#define HALF 21'),
  'lab 1/data/numbers.txt': utf8('3\r\n4\r\n'),
  'lab 1/old/tabs.cu': utf8('void tabs() { this does not compile }'),
  'lab 1/warm-up.cu': utf8('#include <cstdio>\n__global__ void greet() {}\nint main() { puts("warm"); }'),
  'lab 1/.git/stray.cu': utf8('int main() {}'),
  '__MACOSX/lab 1/._warm-up.cu': latin1('\0\x05\x16\x07\0\x02\0\0'),
};

export const OUTPUT = `${names.map((name) => `${name} 42 11\n`).join('')}read 7\n`;

export const SLIDE = `1\u00a0#include <stdio.h>
2 #de\ufb01ne N 3
3
4 int main() {
5\u00a0\u00a0\u00a0\ufb02oat x = N \u2212 1;
6   printf(\u201c%g\\n\u201d, x);
7 }`;

export const BARE_KERNEL = `__global__ void add(const float *a, const float *b, float *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}`;

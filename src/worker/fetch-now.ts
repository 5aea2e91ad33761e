/** A file beside the worker's code. The compiler cannot wait for a promise, and a worker may block. */
export function fetchNow(file: string): string {
  const request = new XMLHttpRequest();
  request.open('GET', new URL(file, location.href), false);
  request.send();
  if (request.status !== 200) throw new Error(`${file} gave the status ${request.status}`);
  return request.responseText;
}

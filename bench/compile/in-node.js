// Prints one sample. Usage: node in-node.js BUNDLE wall|cpu
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const [file, clock] = process.argv.slice(2);
const threadCpuMs = () => parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8')) / 1e6;
const { sample } = await import(pathToFileURL(file));
process.stdout.write(JSON.stringify(sample(clock === 'cpu' ? threadCpuMs : undefined)));

// What the fuzzer feeds. Each target damages a sample, and says what went wrong with the result, if anything.
import { zlibSync } from 'fflate';
import { createAssistant } from '../../src/compiler/assist';
import { compile } from '../../src/compiler/compile';
import { buildReport, Session, startSession } from '../../src/engine';
import { parseCourse } from '../../src/lessons/parse/course';
import { parseLesson } from '../../src/lessons/parse/lesson';
import { createProject } from '../../src/share';
import { toBase64Url } from '../../src/share/bytes';
import { readDataLink } from '../../src/share/link-data';
import { DICTIONARY } from '../../src/share/link-dictionary';
import { createEngineApi } from '../../src/worker/api';
import { mutate } from './mutate';

const MOST_INSTRUCTIONS = 100_000;
/** Reaches inside strings, where a program has its PTX. */
const WORDS = /[\w%.]+|\s+|[^]/g;
const PTX = /(?<=R"\()[^]*?\.entry[^]*?(?=\)")|(?<=\basm(?: volatile)? ?\(\s*")(?:\\.|[^"])+/g;
const ODD_VALUES = [null, -1, 0, 0.5, 2 ** 32, 1e300, '', '../x', '__proto__', [], [[]], {}, true];

function compileAndAsk({ text, caret }, headers) {
  const input = { files: [{ name: 'main.cu', text }] };
  const { diagnostics, module, files } = compile(input, headers);
  const internal = diagnostics.find(({ code }) => code === 'internal-error');
  if (internal) return `${internal.message}\n${internal.notes?.[0]?.text}`;
  if (!module === !diagnostics.some(({ severity }) => severity === 'error'))
    return 'a module or an error, not both';
  const lines = text.split('\n').length;
  const astray = diagnostics.find(
    ({ span }) => files[span.file].library || !(span.line >= 1 && span.line <= lines),
  );
  if (astray) return `${astray.code} points outside the program`;
  if (!caret) return undefined;
  const assistant = createAssistant(input, headers);
  for (const question of ['complete', 'signatureHelp', 'hover', 'definition']) assistant[question](caret);
  assistant.spaceTokens(caret.file);
  return undefined;
}

function damageProgram({ text: original }, below) {
  const { text, before } = mutate(original, below);
  const lines = before.split('\n');
  const caret = { file: 'main.cu', line: lines.length, column: lines.at(-1).length + 1 };
  return { text, caret: below(4) === 0 ? caret : undefined };
}

function damagePtx({ text }, below) {
  const matches = [...text.matchAll(PTX)];
  const { 0: ptx, index } = matches[below(matches.length)];
  return { text: text.slice(0, index) + mutate(ptx, below, WORDS).text + text.slice(index + ptx.length) };
}

function compileAndRun({ text }, headers) {
  const compilation = compile({ files: [{ name: 'main.cu', text }] }, headers);
  const internal = compilation.diagnostics.find(({ code }) => code === 'internal-error');
  if (internal || !compilation.module) return internal && `${internal.message}\n${internal.notes?.[0]?.text}`;
  const session = startSession(compilation.module, { rewindable: false, maxInstructions: MOST_INSTRUCTIONS });
  if (!(session instanceof Session)) return undefined;
  while (session.advance().state === 'running');
  JSON.stringify(buildReport(compilation, session));
  return undefined;
}

/** Every place in a value, as the object that holds it and its key. */
function placesIn(value) {
  return Object.entries(value).flatMap(([key, child]) => [
    [value, key],
    ...(child && typeof child === 'object' ? placesIn(child) : []),
  ]);
}

/** Damage to the characters only tests the checksum, so most cases change a field and pack the link anew. */
function damageLink({ text }, below) {
  const moment = { kind: 'device', launch: 0, block: 0, warp: 0, line: 5, visit: 1 };
  const project = {
    ...createProject('Title', [{ name: 'main.cu', text }], 'toy'),
    ...{ inputFiles: [{ name: 'in.txt', bytes: 'AAE' }], targets: ['sm_90'], seed: 1, registers: { k: 32 } },
    choices: [{ after: { ...moment }, block: 0, warp: 1 }],
  };
  const content = { project, at: { view: 'memory', selection: {}, moment } };
  const places = placesIn(content);
  const [holder, key] = places[below(places.length)];
  holder[key] = ODD_VALUES[below(ODD_VALUES.length + 1)];
  const json = new TextEncoder().encode(JSON.stringify(content));
  const link = `#p2.${toBase64Url(zlibSync(json, { dictionary: DICTIONARY }))}`;
  return { text: below(4) === 0 ? mutate(link, below, /[^]/g).text : link };
}

function openLink({ text }) {
  let route;
  try {
    route = readDataLink(text);
  } catch {
    // `decodeRoute` words any failure to read as a damaged link. What matters is a link that gets through.
    return undefined;
  }
  if (route.kind !== 'program') return undefined;
  const engine = createEngineApi();
  if (engine.start(route.project).some(({ severity }) => severity === 'error')) return undefined;
  engine.advance();
  const { step } = engine.stepOfMoment(route.at?.moment ?? { kind: 'start' });
  engine.frame({ step, view: 'memory', selection: {} }, true);
  return undefined;
}

function readLesson({ name, text }) {
  const { lesson, course, mistakes } = name.endsWith('.md') ? parseLesson(text, name) : parseCourse(text);
  if (!lesson && !course && mistakes.length === 0) return 'it is refused with no reason';
  const lines = text.split('\n').length;
  const astray = mistakes.find(({ line }) => !(line >= 1 && line <= lines));
  return astray && `a mistake is outside the file: ${astray.message}`;
}

export const TARGETS = {
  programs: { corpus: 'tests/conformance', names: /\.cu$/, damage: damageProgram, exercise: compileAndAsk },
  ptx: { corpus: 'tests', names: /\.cu$/, holding: PTX, damage: damagePtx, exercise: compileAndRun },
  links: { corpus: 'src/ui/examples', names: /\.cu$/, damage: damageLink, exercise: openLink },
  lessons: {
    corpus: 'public/lessons',
    names: /\.(?:md|yaml)$/,
    damage: ({ text }, below) => mutate(text, below, WORDS),
    exercise: readLesson,
  },
};

// Markdown with block directives, maths, `{{ values }}` and `[[terms]]`.
import type { Literal, Root } from 'mdast';
import type { CompileContext, Extension as TreeExtension } from 'mdast-util-from-markdown';
import type { Construct, State, Token } from 'micromark-util-types';
import remarkDirective from 'remark-directive';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import remarkParse from 'remark-parse';
import { type Processor, unified } from 'unified';

declare module 'mdast' {
  interface PhrasingContentMap {
    runValue: Literal & { type: 'runValue' };
    glossaryTerm: Literal & { type: 'glossaryTerm' };
  }
  interface RootContentMap {
    runValue: Literal & { type: 'runValue' };
    glossaryTerm: Literal & { type: 'glossaryTerm' };
  }
}

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    runValue: 'runValue';
    glossaryTerm: 'glossaryTerm';
    doubledCharacter: 'doubledCharacter';
  }
}

type Doubled = 'runValue' | 'glossaryTerm';

const LONGEST_INSIDE = 500;

/** Text between doubled brackets, in which `*` and `_` are not emphasis. It may wrap onto the next line. */
function doubled(type: Doubled, open: string, close: string): Construct {
  return {
    name: type,
    tokenize(effects, ok, nok) {
      let length = 0;
      let closers = 0;
      const next: State = (code) => {
        if (code === null || ++length > LONGEST_INSIDE) return nok(code);
        if (length === 2 && code !== open.charCodeAt(0)) return nok(code);
        // Codes below -2 are line endings. The tokenizer loops for ever on a line that has no token of its own.
        const part = code < -2 ? 'lineEnding' : 'doubledCharacter';
        effects.enter(part);
        effects.consume(code);
        effects.exit(part);
        closers = code === close.charCodeAt(0) ? closers + 1 : 0;
        if (closers < 2) return next;
        effects.exit(type);
        return ok;
      };
      return (code) => {
        effects.enter(type);
        return next(code);
      };
    },
  };
}

function enterDoubled(type: Doubled) {
  return function (this: CompileContext, token: Token): undefined {
    const value = this.sliceSerialize(token).slice(2, -2).replace(/\s+/g, ' ').trim();
    this.enter({ type, value }, token);
    this.buffer();
  };
}

function exitDoubled(this: CompileContext, token: Token): undefined {
  this.resume();
  this.exit(token);
}

const DOUBLED_NODES: TreeExtension = {
  enter: { runValue: enterDoubled('runValue'), glossaryTerm: enterDoubled('glossaryTerm') },
  exit: { runValue: exitDoubled, glossaryTerm: exitDoubled },
};

function lessonSyntax(this: Processor): undefined {
  const { micromarkExtensions = [], fromMarkdownExtensions = [] } = this.data();
  // Inline directives would swallow the ends of `1:32` and `kernel.cu:12`.
  const directives = micromarkExtensions.find(({ flow }) => flow?.[':'.charCodeAt(0)]);
  delete directives?.text;
  const text = {
    ['{'.charCodeAt(0)]: doubled('runValue', '{', '}'),
    ['['.charCodeAt(0)]: doubled('glossaryTerm', '[', ']'),
  };
  micromarkExtensions.push({ text });
  fromMarkdownExtensions.push(DOUBLED_NODES);
}

const processor = unified()
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false })
  .use(remarkMath)
  .use(remarkDirective)
  .use(lessonSyntax);

export function parseMarkdown(text: string): Root {
  return processor.parse(text);
}

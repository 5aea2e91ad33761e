// Markdown's tree to ours, which has no place for HTML or a script's address.
import type { Node, Nodes, PhrasingContent, RootContent } from 'mdast';
import type { Hue } from '../../engine/scene/types';
import type { Block, Inline, Prose, Reference, Words } from '../model';
import { findExcess } from './excess';
import { parseMarkdown } from './markdown';
import { type Mistakes, quoted } from './mistakes';

const HUES: readonly Hue[] = ['host', 'device', 'global', 'shared', 'constant', 'local', 'hazard'];
const WEB_LINK = /^(https?:\/\/|mailto:)/i;
const IMAGE = /^(https:\/\/|data:image\/(png|jpeg|gif|webp);base64,)/i;

export const lineOf = (node: Node): number => node.position?.start.line ?? 1;

export function plainText(node: Nodes): string {
  if ('value' in node) return node.value;
  return 'children' in node ? node.children.map(plainText).join('') : '';
}

export class ProseReader {
  readonly references: Reference[] = [];
  /** Set while a stage is read. It gives the value's index. */
  onValue?: (source: string, line: number) => number;
  /** Lines of the file before the text being read. */
  private offset = 0;

  constructor(private readonly mistakes: Mistakes) {}

  /** For Markdown inside YAML, which starts on `line`. */
  fromText(text: string, line: number): Prose {
    const excess = findExcess(text.split('\n'));
    if (excess) {
      this.mistakes.add(line, excess.message);
      return [];
    }
    this.offset = line - 1;
    const prose = this.blocks(parseMarkdown(text).children);
    this.offset = 0;
    return prose;
  }

  wordsFromText(text: string, line: number): Words {
    const [first] = this.fromText(text, line);
    return first && 'words' in first ? first.words : [{ kind: 'text', text }];
  }

  blocks(nodes: readonly RootContent[]): Block[] {
    return nodes.flatMap((node) => this.block(node) ?? []);
  }

  words(nodes: readonly PhrasingContent[]): Words {
    return nodes.flatMap((node) => this.inline(node) ?? []);
  }

  private block(node: RootContent): Block | undefined {
    switch (node.type) {
      case 'paragraph':
        return { kind: 'paragraph', words: this.words(node.children) };
      case 'heading':
        return { kind: 'heading', words: this.words(node.children) };
      case 'code':
        return { kind: 'listing', words: this.codeWords(node.value, this.line(node) + 1) };
      case 'math':
        return { kind: 'formula', text: node.value, line: this.line(node) };
      case 'thematicBreak':
        return { kind: 'rule' };
      case 'blockquote':
        return { kind: 'quote', body: this.blocks(node.children) };
      case 'list': {
        const items = node.children.map((item) => this.blocks(item.children));
        return { kind: 'list', start: node.ordered ? (node.start ?? 1) : undefined, items };
      }
      case 'table':
        return {
          kind: 'table',
          rows: node.children.map((row) => row.children.map((cell) => this.words(cell.children))),
        };
      case 'leafDirective':
      case 'containerDirective':
        return this.refuse(node, `\`${node.name}\` cannot go inside a list, a quote or another directive`);
      default:
        return this.refuseOther(node);
    }
  }

  private inline(node: PhrasingContent): Inline | undefined {
    switch (node.type) {
      case 'text':
        this.checkLeftovers(node.value, this.line(node));
        return { kind: 'text', text: node.value };
      case 'inlineCode':
        return { kind: 'code', words: this.codeWords(node.value, this.line(node)) };
      case 'inlineMath':
        return { kind: 'maths', text: node.value, line: this.line(node) };
      case 'break':
        return { kind: 'break' };
      case 'strong':
      case 'emphasis':
      case 'delete':
        return { kind: node.type, words: this.words(node.children) };
      case 'link':
        return this.link(node, node.url, this.words(node.children));
      case 'glossaryTerm':
        return this.link(node, `term:${node.value}`, [{ kind: 'text', text: node.value }]);
      case 'image':
        if (IMAGE.test(node.url)) return { kind: 'image', url: node.url, text: node.alt ?? '' };
        return this.refuse(
          node,
          'an image needs an `https://` address, or a `data:` one of a PNG, JPEG, GIF or WebP',
        );
      case 'runValue':
        if (this.onValue) return { kind: 'value', index: this.onValue(node.value, this.line(node)) };
        return this.refuse(node, 'a `{{ value }}` can only go in the text of a stage');
      default:
        return this.refuseOther(node);
    }
  }

  /** Code has braces of its own, so a value in it needs spaces inside them, and starts with a name. */
  private codeWords(code: string, line: number): Words {
    const { onValue } = this;
    if (!onValue) return [{ kind: 'text', text: code }];
    return code
      .split(/\{\{ ([A-Za-z_(][^{}\n]*?) \}\}/)
      .map((text, index) =>
        index % 2 === 0 ? { kind: 'text', text } : { kind: 'value', index: onValue(text, line) },
      );
  }

  private link(node: Node, url: string, words: Words): Inline | undefined {
    if (WEB_LINK.test(url)) return { kind: 'link', target: url, words };
    const [scheme, target = ''] = url.split(/:(.*)/s);
    if (scheme === 'term' || scheme === 'lesson') {
      const name = target.replaceAll('%20', ' ');
      this.references.push({ kind: scheme, name, line: this.line(node) });
      return { kind: scheme, target: name, words };
    }
    if (scheme !== 'hue')
      return this.refuse(
        node,
        'a link starts with `https://`, `http://`, `mailto:`, `lesson:`, `term:` or `hue:`',
      );
    const hue = HUES.find((each) => each === target);
    return hue
      ? { kind: 'hue', hue, words }
      : this.refuse(node, `\`${target}\` is not one of ${quoted(HUES)}`);
  }

  /** Markdown takes a malformed directive or value for plain text, which the reader would then see. */
  private checkLeftovers(text: string, first: number): void {
    text.split('\n').forEach((line, index) => {
      const note = (message: string) => this.mistakes.add(first + index, message);
      if (/^:::+\s*$/.test(line)) note('this `:::` closes nothing');
      else if (/^:::? ?[a-z][\w-]*([[{]|$)/.test(line))
        note(
          'cannot read this directive: keep it on one line, close its brackets, and quote any value with spaces or `=<>`',
        );
      else if (line.includes('{{')) note('this `{{` has no `}}`; for braces in code, use backticks');
    });
  }

  private refuseOther(node: RootContent): undefined {
    if (node.type !== 'html')
      return this.refuse(node, 'footnotes and reference links are not supported; write `[text](address)`');
    if (/^<!--(?:(?!-->)[^])*-->\s*$/.test(node.value)) return undefined;
    return this.refuse(
      node,
      'HTML is not allowed; put code such as `<<<1, n>>>` or `vector<int>` in backticks',
    );
  }

  private refuse(node: Node, message: string): undefined {
    this.mistakes.add(this.line(node), message);
    return undefined;
  }

  private line(node: Node): number {
    return lineOf(node) + this.offset;
  }
}

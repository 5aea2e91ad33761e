import type { GraphEdge } from '../../../engine/scene/code/types';
import { Prose } from '../../controls/Prose';
import { useSize } from '../parts/use-size';
import { CallGraph, CallList } from './CallGraph';
import { CallRules } from './CallRules';
import { Nothing } from './Intro';
import type { PaneProps } from './props';

function Problem({
  edge,
  number,
  onFix,
  onReveal,
}: { edge: GraphEdge; number: number } & Pick<PaneProps, 'onFix' | 'onReveal'>) {
  if (!edge.problem) return null;
  const { severity, message, notes, help, fix } = edge.problem;
  return (
    <li className="c-problem" data-problem={severity}>
      <span className="c-number">{number}</span>
      <p>
        <b>
          {severity === 'error' ? 'Error' : 'Warning'}: <Prose text={message} />.
        </b>{' '}
        <Prose text={[notes?.find(({ span }) => !span)?.text, help].filter(Boolean).join(' ')} />{' '}
        <button className="text-button" onClick={() => onReveal(edge.span)}>
          Line {edge.span.line}
        </button>
      </p>
      {fix && (
        <button className="button small" onClick={() => onFix(fix)}>
          <span>
            <Prose text={fix.title} />
          </span>
        </button>
      )}
    </li>
  );
}

export function CallsPane(props: PaneProps) {
  const { nodes, edges } = props.outline;
  const [measure, size] = useSize();
  const problems = edges
    .filter(({ problem }) => problem)
    .sort((a, b) => a.span.file - b.span.file || a.span.line - b.span.line);
  if (nodes.length === 0)
    return (
      <Nothing title="No functions to draw">
        The graph appears as soon as the compiler can read one. See Problems for what stops it.
      </Nothing>
    );
  return (
    <>
      <div className="c-graph" ref={measure}>
        {props.asText ? (
          <CallList {...props} />
        ) : (
          size && <CallGraph {...props} size={size} problems={problems} />
        )}
      </div>
      {problems.length > 0 && (
        <ul className="c-problems" aria-label="Not allowed">
          {problems.map((edge, index) => (
            <Problem key={index} edge={edge} number={index + 1} {...props} />
          ))}
        </ul>
      )}
      <CallRules outline={props.outline} />
    </>
  );
}

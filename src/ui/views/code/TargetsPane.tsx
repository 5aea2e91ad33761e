import { Check, Hourglass, X } from 'lucide-react';
import type { LoadResult } from '../../../engine/scene/code/types';
import { Intro } from './Intro';
import type { PaneProps } from './props';

const RESULTS = {
  loads: { Icon: Check, words: 'loads' },
  compiles: {
    Icon: Hourglass,
    words: (
      <>
        <span className="c-long">compiles at load</span>
        <abbr className="c-short" title="compiles at load">
          JIT
        </abbr>
      </>
    ),
  },
  fails: { Icon: X, words: 'fails' },
};

function Result({ result, code }: { readonly result: LoadResult; readonly code?: string }) {
  const { Icon, words } = RESULTS[result];
  return (
    <td data-result={result}>
      <span>
        <Icon size={13} aria-hidden /> {words}
      </span>
      {code && <code>{code}</code>}
    </td>
  );
}

/** Each build target against each GPU. Ticking one changes the build. */
export function TargetsPane({ outline: { targets }, chosenTargets, onTargets }: PaneProps) {
  const { gpus, rows, build } = targets;
  const built = chosenTargets?.length
    ? chosenTargets
    : rows.filter((row) => row.built).map(({ code }) => code);
  return (
    <>
      <Intro>
        Machine code (<code>sm_</code>) suits one generation. PTX (<code>compute_</code>) is compiled at load
        by that GPU or any later one. Tick what the fat binary holds.
      </Intro>
      <table className="c-targets">
        <thead>
          <tr>
            <th scope="col">Build target</th>
            {gpus.map(({ name, capability, chosen }) => (
              <th key={name} scope="col" aria-current={chosen}>
                {name}{' '}
                <span className="muted">
                  {(capability / 10).toFixed(1)}
                  {chosen && ' · like yours'}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr className="c-build">
            <th scope="row">This build</th>
            {build.map((outcome, index) => (
              <Result key={index} {...outcome} />
            ))}
          </tr>
          {rows.map(({ code, built: inOutline, results }) => (
            <tr key={code} data-built={inOutline}>
              <th scope="row">
                <label>
                  <input
                    type="checkbox"
                    checked={built.includes(code)}
                    disabled={built.join() === code}
                    onChange={() =>
                      onTargets(
                        built.includes(code) ? built.filter((other) => other !== code) : [...built, code],
                      )
                    }
                  />
                  <code>{code}</code>
                </label>
              </th>
              {results.map((result, index) => (
                <Result key={index} result={result} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

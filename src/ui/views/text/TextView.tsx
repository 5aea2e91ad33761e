import type { ViewScene } from '../../../engine/scene/types';
import type { Passage } from './passage';
import { memoryPassages, timelinePassages, warpsPassages } from './view-passages';

function passagesOf(view: ViewScene): Passage[] {
  if (view.name === 'memory') return memoryPassages(view.memory);
  if (view.name === 'warps') return warpsPassages(view.warps);
  return view.name === 'timeline' ? timelinePassages(view.timeline) : [];
}

function Table({ columns, rows }: NonNullable<Passage['table']>) {
  return (
    <table>
      <thead>
        <tr>
          {columns.map((name, index) => (
            <th key={index} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{name}</th>
            {cells.map((cell, index) => (
              <td key={index}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What a view's picture shows, for those who cannot see it or want to copy from it. */
export default function TextView({ view }: { readonly view: ViewScene }) {
  const passages = passagesOf(view).filter(({ text, table }) => text || table?.rows.length);
  return (
    <div className="v-text" role="document" tabIndex={0} aria-label={`The ${view.name} view as text`}>
      {passages.map(({ heading, text, table }, index) => (
        <section key={index}>
          <h2>{heading}</h2>
          {text && <p>{text}</p>}
          {table && table.rows.length > 0 && <Table {...table} />}
        </section>
      ))}
    </div>
  );
}

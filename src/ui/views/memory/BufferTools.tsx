import { ArrowLeft, ZoomIn, ZoomOut } from 'lucide-react';
import type { BufferDisplay, BufferScene, Colouring } from '../../../engine/scene/types';
import { withDisplay, type Selecting } from '../parts/interaction';
import { NumberField } from '../parts/NumberField';
import { COLOURING_NAMES, SHAPE_NAMES } from '../names';

const FEWEST_WORTH_ZOOMING = 256;

/** The controls above an open buffer. */
export function BufferTools({ buffer, selection, onSelect }: Selecting & { readonly buffer: BufferScene }) {
  const { name, binning, shape, written, elementsPerCell } = buffer;
  const { buffers, zoom = 0 } = selection.display ?? {};
  const change = (changes: BufferDisplay) =>
    onSelect(withDisplay(selection, { buffers: { ...buffers, [name]: { ...buffers?.[name], ...changes } } }));
  const zoomTo = (level: number) => onSelect(withDisplay(selection, { zoom: level || undefined }));
  const canZoomIn = written.length * elementsPerCell > FEWEST_WORTH_ZOOMING;
  const channels = shape === 'image' ? binning.across / binning.down : 1;
  return (
    <div className="v-tools" role="group" aria-label={`How ${name} is drawn`}>
      <button onClick={() => onSelect(withDisplay(selection, { open: undefined, zoom: undefined }))}>
        <ArrowLeft size={14} /> All memory
      </button>
      <div className="v-segments" role="group" aria-label="Shape">
        {buffer.shapes.map((each) => (
          <button key={each} aria-pressed={each === shape} onClick={() => change({ shape: each })}>
            {SHAPE_NAMES[each]}
          </button>
        ))}
      </div>
      {buffer.columns && (
        <NumberField
          label="Width"
          value={binning.rowLength / channels}
          least={1}
          most={buffer.elements}
          onChange={(columns) => change({ columns })}
        />
      )}
      <label>
        Colour
        <select
          value={buffer.colour}
          onChange={({ target }) => change({ colour: target.value as Colouring })}
        >
          {Object.entries(COLOURING_NAMES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {(canZoomIn || zoom > 0) && (
        <div className="v-segments">
          <button aria-label="Zoom out" disabled={zoom === 0} onClick={() => zoomTo(zoom - 1)}>
            <ZoomOut size={14} />
          </button>
          <button
            aria-label="Zoom in"
            title="Zoom in on the chosen cell"
            disabled={!canZoomIn}
            onClick={() => zoomTo(zoom + 1)}
          >
            <ZoomIn size={14} />
          </button>
        </div>
      )}
    </div>
  );
}

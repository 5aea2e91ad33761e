import { SlidersHorizontal } from 'lucide-react';
import type { Display, ViewName } from '../../engine/scene/types';
import { Menu, MenuChoices, MenuHeading, MenuItem, MenuToggle } from '../controls/Menu';
import { CLOSE_UP_NAMES, COLOURING_NAMES, MAP_NAMES } from './names';
import { withDisplay, type Selecting } from './parts/interaction';

function choicesOf<Name extends string>(names: Record<Name, string>) {
  return (Object.keys(names) as Name[]).map((value) => ({ value, label: names[value] }));
}

/** The menu of ways to draw a view. */
export function ViewOptions({ view, selection, onSelect }: Selecting & { readonly view: ViewName }) {
  const { map = 'logical', colour = 'state', closeUp = 'auto', text = false, only } = selection.display ?? {};
  const change = (changes: Display) => onSelect(withDisplay(selection, changes));
  return (
    <Menu
      align="end"
      trigger={
        <button className="v-options" aria-label="Display">
          <SlidersHorizontal size={14} /> <span>Display</span>
        </button>
      }
    >
      {view === 'memory' && (
        <>
          <MenuHeading>Map</MenuHeading>
          <MenuChoices
            value={map}
            choices={choicesOf(MAP_NAMES)}
            onChoose={(next) => change({ map: next, open: undefined })}
          />
          {only && <MenuItem label="Show every buffer" onSelect={() => change({ only: undefined })} />}
          <MenuHeading>Colour cells by</MenuHeading>
          <MenuChoices
            value={colour}
            choices={choicesOf(COLOURING_NAMES)}
            onChoose={(next) => change({ colour: next })}
          />
        </>
      )}
      {(view === 'memory' || view === 'warps') && (
        <>
          <MenuHeading>Close-up</MenuHeading>
          <MenuChoices
            value={closeUp}
            choices={choicesOf(CLOSE_UP_NAMES)}
            onChoose={(next) => change({ closeUp: next })}
          />
        </>
      )}
      <MenuHeading>In place of the picture</MenuHeading>
      <MenuToggle label="Show as text" checked={text} onToggle={() => change({ text: !text })} />
    </Menu>
  );
}

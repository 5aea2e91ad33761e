import { Fragment } from 'react';
import { findRegions, regionTexts, withRegionTexts } from '../../worker/client';
import { PlainEditor } from '../editor/PlainEditor';
import { editFile } from '../store/files';
import { useStore } from '../store/state';
import { starter } from './exercise';

/** The exercise's code where there is no room for the editor: its locked lines, with a field for each region. */
export function RegionEditor() {
  const files = useStore((state) => state.project.files);
  return starter().files.map((listing, file) => {
    const { name, text } = files[file] ?? listing;
    const regions = findRegions(listing, text);
    if (!regions) return file === 0 && <PlainEditor key={name} />;
    const lines = text.trimEnd().split('\n');
    const texts = regionTexts(text, regions);
    const locked = (index: number) =>
      lines.slice(regions[index - 1]?.to ?? 0, (regions[index]?.from ?? Infinity) - 1).join('\n');
    return (
      <div key={name} className="lesson-card region-editor" role="group" aria-label={name} tabIndex={0}>
        {[...texts, undefined].map((own, index) => (
          <Fragment key={index}>
            <pre>{locked(index)}</pre>
            {own !== undefined && (
              <textarea
                aria-label={`Your code, part ${index + 1} of ${texts.length}`}
                value={own}
                rows={own.split('\n').length + 1}
                onChange={(event) =>
                  editFile(file, withRegionTexts(listing, texts.with(index, event.target.value)))
                }
                wrap="off"
                spellCheck={false}
                autoCapitalize="off"
                autoCorrect="off"
              />
            )}
          </Fragment>
        ))}
      </div>
    );
  });
}

import inter from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import mono from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?url';
import { download } from '../disk';
import { askEngine } from '../store/run';
import { openTab, useStore } from '../store/state';
import { svgElement, svgOf } from './svg-of';

const FONTS = { Inter: inter, 'JetBrains Mono': mono };
const PNG_SCALE = 2;

function fileStem(): string {
  return (
    useStore
      .getState()
      .project.title.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'program'
  );
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(`${reader.result}`),
      onerror: reject,
    });
    reader.readAsDataURL(blob);
  });
}

async function fontFace([family, address]: [string, string]): Promise<string> {
  const source = await dataUrl(await (await fetch(address)).blob());
  return `@font-face{font-family:"${family}";font-weight:100 900;src:url(${source})}`;
}

async function viewAsSvg(): Promise<Blob> {
  const frame = document.querySelector<HTMLElement>('.view-page > .fades');
  if (!frame?.firstElementChild) throw new Error('There is no view on screen.');
  const svg = svgOf(frame.querySelector('.v-stage') ?? (frame.firstElementChild as HTMLElement));
  const fonts = await Promise.all(Object.entries(FONTS).map(fontFace));
  svg.prepend(
    svgElement('title', {}, useStore.getState().project.title),
    svgElement('style', {}, fonts.join('')),
  );
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
}

async function viewAsPng(): Promise<Blob> {
  const image = Object.assign(new Image(), { src: await dataUrl(await viewAsSvg()) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function exportView(format: 'svg' | 'png'): Promise<void> {
  download(
    `${fileStem()}-${openTab(useStore.getState())}.${format}`,
    await (format === 'svg' ? viewAsSvg() : viewAsPng()),
  );
}

export async function exportProgram(): Promise<void> {
  download(
    `${fileStem()}.zip`,
    await askEngine((engine) => engine.nvccZip(useStore.getState().project, fileStem())),
  );
}

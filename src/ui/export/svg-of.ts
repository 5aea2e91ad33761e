// Redraws part of the page as plain SVG: shapes, text and images, with no style sheet and no HTML left in it.
const SVG = 'http://www.w3.org/2000/svg';

const INHERITED = (
  'fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray stroke-linecap stroke-linejoin paint-order ' +
  'font-family font-size font-weight font-style font-variant-ligatures font-variant-numeric letter-spacing ' +
  'text-anchor white-space visibility'
).split(' ');
/** With the value at which each need not be written. */
const NOT_INHERITED = { opacity: '1', 'dominant-baseline': 'auto', 'clip-path': 'none' };
const TEXT = [
  'font-family',
  'font-size',
  'font-weight',
  'font-style',
  'font-variant-ligatures',
  'letter-spacing',
  'text-decoration-line',
];
const SIDES = ['top', 'right', 'bottom', 'left'] as const;

type Attributes = Record<string, string | number>;

export function svgElement(
  name: string,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes))
    element.setAttribute(key, `${typeof value === 'number' ? Number(value.toFixed(2)) : value}`);
  element.append(...children);
  return element;
}

/** Our tints compute to `color(srgb …)`, which drawing programs do not read. */
function plainColour(value: string): string {
  const mixed = /^color\(srgb (\S+) (\S+) ([^\s)]+)(?: \/ (\S+))?\)$/.exec(value);
  if (!mixed) return value.replace(/url\("(#.*)"\)/, 'url($1)');
  const channels = mixed.slice(1, 4).map((channel) => Math.round(Number(channel) * 255));
  return mixed[4] ? `rgba(${channels.join(', ')}, ${mixed[4]})` : `rgb(${channels.join(', ')})`;
}

const isClear = (colour: string) => colour === 'rgba(0, 0, 0, 0)';

class Painter {
  private clips = 0;
  private readonly origin: DOMRect;
  /** Lecture mode enlarges the page. */
  private readonly zoom: number;

  constructor(private readonly root: HTMLElement) {
    this.origin = root.getBoundingClientRect();
    this.zoom = this.origin.width / root.offsetWidth;
  }

  private box({ x, y, width, height }: DOMRect) {
    const { origin, zoom, root } = this;
    return {
      x: (x - origin.x) / zoom + root.scrollLeft,
      y: (y - origin.y) / zoom + root.scrollTop,
      width: width / zoom,
      height: height / zoom,
    };
  }

  paint(node: Node): SVGElement[] {
    if (node instanceof Text) return this.text(node);
    if (!(node instanceof Element) || !node.checkVisibility({ visibilityProperty: true })) return [];
    const box = this.box(node.getBoundingClientRect());
    if (node instanceof SVGSVGElement) return this.picture(node, box);
    if (node instanceof HTMLCanvasElement)
      return [
        svgElement('image', {
          ...box,
          href: node.toDataURL(),
          preserveAspectRatio: 'none',
          style: `image-rendering:${getComputedStyle(node).imageRendering}`,
        }),
      ];
    const style = getComputedStyle(node);
    const parts = [
      ...this.frame(node, style, box),
      ...[...node.childNodes].flatMap((child) => this.paint(child)),
    ];
    const group = svgElement('g', style.opacity === '1' ? {} : { opacity: style.opacity }, ...parts);
    if (node === this.root || style.overflow === 'visible') return style.opacity === '1' ? parts : [group];
    const id = `clip-${this.clips++}`;
    group.setAttribute('clip-path', `url(#${id})`);
    return [svgElement('clipPath', { id }, svgElement('rect', box)), group];
  }

  /** An element's background and borders. */
  private frame(element: Element, style: CSSStyleDeclaration, box: ReturnType<Painter['box']>): SVGElement[] {
    if (element instanceof HTMLInputElement && element.type === 'checkbox')
      return [
        svgElement('rect', {
          ...box,
          rx: 2,
          stroke: style.color,
          fill: element.checked ? style.color : 'none',
        }),
      ];
    const radius = style.borderTopLeftRadius.endsWith('%')
      ? box.height
      : parseFloat(style.borderTopLeftRadius);
    const rx = Math.min(radius, box.height / 2);
    const borders = SIDES.map((side) => ({
      stroke: plainColour(style.getPropertyValue(`border-${side}-color`)),
      'stroke-width': parseFloat(style.getPropertyValue(`border-${side}-width`)),
    }));
    const drawn = borders.map((border) => border['stroke-width'] > 0 && !isClear(border.stroke));
    const fill = isClear(style.backgroundColor) ? 'none' : plainColour(style.backgroundColor);
    if (drawn.every(Boolean)) return [svgElement('rect', { ...box, rx, fill, ...borders[0] })];
    const { x, y, width, height } = box;
    const edges = [
      `M${x},${y}h${width}`,
      `M${x + width},${y}v${height}`,
      `M${x},${y + height}h${width}`,
      `M${x},${y}v${height}`,
    ];
    return [
      ...(fill === 'none' ? [] : [svgElement('rect', { ...box, rx, fill })]),
      ...edges.flatMap((d, side) => (drawn[side] ? svgElement('path', { d, ...borders[side] }) : [])),
    ];
  }

  /** One `<text>` for each line that the browser broke the text into. */
  private text(node: Text): SVGElement[] {
    if (!node.parentElement) return [];
    const style = getComputedStyle(node.parentElement);
    const lines: { x: number; y: number; from: number; to: number }[] = [];
    const range = new Range();
    for (const { index, 0: character } of node.data.matchAll(/\S/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + character.length);
      const { x, y, height } = this.box(range.getBoundingClientRect());
      const line = lines.at(-1);
      if (line && Math.abs(line.y - y - height / 2) < 2) line.to = index + character.length;
      else lines.push({ x, y: y + height / 2, from: index, to: index + character.length });
    }
    const declarations = TEXT.map((name) => `${name}:${style.getPropertyValue(name)}`).join(';');
    const look = {
      fill: plainColour(style.color),
      'dominant-baseline': 'central',
      style: `${declarations};white-space:pre`,
    };
    return lines.map(({ x, y, from, to }) =>
      svgElement('text', { x, y, ...look }, node.data.slice(from, to)),
    );
  }

  private picture(picture: SVGSVGElement, box: ReturnType<Painter['box']>): SVGElement[] {
    const copy = this.shape(picture);
    const wrapper = svgElement('svg', box, ...copy.childNodes);
    for (const name of ['viewBox', 'preserveAspectRatio', 'style']) {
      const value = copy.getAttribute(name);
      if (value) wrapper.setAttribute(name, value);
    }
    // A canvas inside a picture is drawn at its place, under the marks that the picture puts over it.
    const inside = [...picture.querySelectorAll('foreignObject > *')].flatMap((element) =>
      this.paint(element),
    );
    for (const [index, placeholder] of [...wrapper.querySelectorAll('foreignObject')].entries()) {
      const matrix = picture.querySelectorAll('foreignObject')[index].getScreenCTM();
      const toPage = new DOMMatrix()
        .translate(this.origin.x, this.origin.y)
        .scale(this.zoom)
        .translate(-this.root.scrollLeft, -this.root.scrollTop);
      const transform = `${DOMMatrix.fromMatrix(matrix ?? undefined)
        .inverse()
        .multiply(toPage)}`;
      placeholder.replaceWith(svgElement('g', { transform }, ...inside.slice(index, index + 1)));
    }
    return [wrapper];
  }

  private shape(element: SVGElement, parent?: CSSStyleDeclaration): SVGElement {
    const style = getComputedStyle(element);
    const copy = element.cloneNode() as SVGElement;
    for (const { name } of [...copy.attributes]) {
      if (/^(class|style|role|tabindex|aria-|data-)/.test(name) || INHERITED.includes(name))
        copy.removeAttribute(name);
    }
    const differing = [
      ...INHERITED.filter((name) => style.getPropertyValue(name) !== parent?.getPropertyValue(name)),
      ...Object.entries(NOT_INHERITED).flatMap(([name, usual]) =>
        style.getPropertyValue(name) === usual ? [] : name,
      ),
    ];
    if (differing.length > 0)
      copy.setAttribute(
        'style',
        differing.map((name) => `${name}:${plainColour(style.getPropertyValue(name))}`).join(';'),
      );
    const moved = [style.translate, style.scale, style.rotate, style.transform, style.offsetPath].some(
      (value) => value !== 'none',
    );
    if (
      moved &&
      parent &&
      element instanceof SVGGraphicsElement &&
      element.parentNode instanceof SVGGraphicsElement
    ) {
      const [outer, own] = [element.parentNode, element].map((each) =>
        DOMMatrix.fromMatrix(each.getScreenCTM() ?? undefined),
      );
      copy.setAttribute('transform', `${outer.inverse().multiply(own)}`);
    }
    for (const child of element.childNodes) {
      if (child instanceof Text) copy.append(child.data);
      else if (child instanceof SVGElement && getComputedStyle(child).display !== 'none')
        copy.append(this.shape(child, style));
    }
    return copy;
  }
}

/** All of the element's content, including what is scrolled out of sight. */
export function svgOf(root: HTMLElement): SVGElement {
  for (const animation of root.getAnimations({ subtree: true })) animation.cancel();
  const size = { width: root.scrollWidth, height: root.scrollHeight };
  return svgElement(
    'svg',
    { ...size, viewBox: `0 0 ${size.width} ${size.height}`, 'text-rendering': 'geometricPrecision' },
    svgElement('rect', { ...size, fill: getComputedStyle(document.body).backgroundColor }),
    ...new Painter(root).paint(root),
  );
}

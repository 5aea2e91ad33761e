import { encode } from 'uqr';

/** What the largest QR code holds. */
export const MOST_QR_CHARACTERS = 2953;

export interface QrCode {
  /** Modules along a side, with the quiet zone. */
  readonly size: number;
  readonly path: string;
}

/** Nothing, if the link does not fit. A screen does not get scratched, so the least correction gives the largest modules. */
export function qrCodeOf(link: string): QrCode | undefined {
  if (link.length > MOST_QR_CHARACTERS) return undefined;
  const { size, data } = encode(link, { ecc: 'L', border: 4 });
  const rows = data.map((row, y) => row.map((dark, x) => (dark ? `M${x},${y}h1v1h-1z` : '')).join(''));
  return { size, path: rows.join('') };
}

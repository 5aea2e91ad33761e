import { useCallback, useState } from 'react';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Measures the element that is given the returned ref. The size is absent until it has been laid out. */
export function useSize(): [(element: HTMLElement) => () => void, Size | undefined] {
  const [size, setSize] = useState<Size>();
  const observe = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      setSize({ width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [observe, size];
}

import { useLayoutEffect, useRef } from "preact/compat";
import { type Palette, usePalette } from "../theme/palette.ts";
import { useSize } from "./use-size.ts";

export interface Surface {
  /** Cleared, and scaled so that one unit is one CSS pixel. */
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  palette: Palette;
}

/**
 * Draws whenever `draw`, the size or the theme changes; memoise `draw` if it is costly.
 * CSS must give the canvas both its width and its height.
 */
export function useCanvas(draw: (surface: Surface) => void) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(ref);
  const palette = usePalette();
  useLayoutEffect(() => {
    const canvas = ref.current;
    const context = canvas?.getContext("2d");
    if (!canvas || !context || width === 0) return;
    const [deviceWidth, deviceHeight] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== deviceWidth) canvas.width = deviceWidth;
    if (canvas.height !== deviceHeight) canvas.height = deviceHeight;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = palette.font;
    context.textBaseline = "middle";
    draw({ context, width, height, palette });
  }, [draw, width, height, palette]);
  return { ref, width, height };
}

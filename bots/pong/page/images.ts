import { type ImageName, LONGEST_IMAGE_SIDE } from './messages.js';
import { element } from './screens.js';

export type Pictures = Partial<Record<ImageName, ImageBitmap>>;

/** No picture is drawn larger, and a small one is quick to draw. */
const LONGEST_KEPT = { ball: 128, paddle: 512, court: 2400 };

export function imageProblem(kind: 'tooBig' | 'damaged', name: string): string {
  return (element('options-form').dataset[kind] ?? '').replace('{name}', () => name);
}

/** Gives the picture in a `data:` URL, or says what is wrong with it. */
export async function decode(of: ImageName, name: string, url: string): Promise<ImageBitmap | string> {
  try {
    // Loading reads its size alone, so a small file of a huge image is never unpacked.
    const image = new Image();
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: url }));
    const longest = Math.max(image.width, image.height);
    if (longest > LONGEST_IMAGE_SIDE) return imageProblem('tooBig', name);
    const resizeWidth = Math.ceil(image.width * Math.min(LONGEST_KEPT[of] / longest, 1));
    // From its bytes: an element would show half of a cut file, and call it loaded.
    const binary = atob(url.slice(url.indexOf(',') + 1));
    const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
    return await createImageBitmap(new Blob([bytes]), { resizeWidth, resizeQuality: 'high' });
  } catch {
    return imageProblem('damaged', name);
  }
}

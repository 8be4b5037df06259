export interface StimulusSize {
  width: number | null;
  height: number | null;
}

/** All of a stimulus's image but its bytes. */
export const WITH_IMAGE = { image: { select: { sha256: true, width: true, height: true } } } as const;

/** What is not declared comes from the image, in the image's proportions. */
export function sizeOf({
  width,
  height,
  image,
}: StimulusSize & { image: { width: number; height: number } | null }): StimulusSize {
  if (!image) return { width, height };
  const scale = width ? width / image.width : height ? height / image.height : 1;
  return { width: width ?? image.width * scale, height: height ?? image.height * scale };
}

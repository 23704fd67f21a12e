// Files that people drop, and making a picture small enough to be written into the rules.

import { complain } from "../dom.js";

/** Pixels along the longer side: enough for a card at 300 to the inch. */
const LONGEST = 600;
const QUALITY = 0.85;

/** @param {File} file */
export const isPicture = ({ type, name }) =>
  type.startsWith("image/") || /\.(png|jpe?g|svg|gif|webp|avif|bmp|heic)$/i.test(name);

/** @param {Blob} blob @returns {Promise<string>} */
export const uriOf = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    Object.assign(reader, { onload: () => resolve(String(reader.result)), onerror: () => reject(reader.error) });
    reader.readAsDataURL(blob);
  });

/** A `data:` URI. It is drawn afresh, which also leaves out where and when a photograph was taken. @param {File} file */
export async function pictureIn(file) {
  if (/\.svg$/i.test(file.name)) return uriOf(new Blob([file], { type: "image/svg+xml" }));
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read; try PNG or JPEG`);
  });
  const zoom = Math.min(1, LONGEST / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * zoom)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  if (file.type === "image/jpeg") return canvas.toDataURL(file.type, QUALITY);
  const isClear = pen.getImageData(0, 0, width, height).data.some((value, index) => index % 4 === 3 && value < 255);
  const [png, jpeg] = [canvas.toDataURL("image/png"), canvas.toDataURL("image/jpeg", QUALITY)];
  return isClear || png.length < 1.5 * jpeg.length ? png : jpeg;
}

/** Until a picture is in the rules it is kept nowhere, so the page asks before it closes. @template T @param {Promise<T>} work */
export function heldOpen(work) {
  const done = new AbortController();
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal: done.signal });
  return work.finally(() => done.abort());
}

/** @param {HTMLElement} place @param {(files: File[], event: DragEvent) => unknown} action */
export function onDrop(place, action) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    place.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      place.classList.toggle("dropping", type === "dragover");
      const files = [...event.dataTransfer.files];
      if (type === "drop" && files.length) heldOpen(Promise.resolve(action(files, event))).catch(complain);
    });
}

/** The same for a button that picks files. @param {HTMLInputElement} input @param {(files: File[]) => unknown} action */
export function onPick(input, action) {
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) heldOpen(Promise.resolve(action(files))).catch(complain);
  });
}

/**
 * Runs in the page's own world, and gives a download piece by piece.
 * @param {string} id names this reading
 * @param {string} url
 * @param {string} from is an offset, "open" for the Content-Disposition, or "close"
 * @param {string} length
 * @returns {Promise<string>} base64, which is empty at the end
 */
export async function readDownload(id, url, from, length) {
  const world = /** @type {any} */ (self);
  const key = Symbol.for(`jr.download.${id}`);
  if (from === "close") {
    delete world[key];
    return "";
  }
  if (from === "open") {
    world[key] = world[Symbol.for("jr.blobs")]?.get(url);
    if (world[key]) return "";
    if (new URL(url).origin !== origin) throw new Error("it belongs to another origin");
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    world[key] = await response.blob();
    return response.headers.get("Content-Disposition") ?? "";
  }
  const reader = new FileReader();
  reader.readAsDataURL(world[key].slice(Number(from), Number(from) + Number(length)));
  await new Promise((resolve, reject) =>
    Object.assign(reader, { onload: resolve, onerror: () => reject(reader.error) }),
  );
  return `${reader.result}`.split(",")[1] ?? "";
}

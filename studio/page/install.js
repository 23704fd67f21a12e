// On a web site: keeps the page for when there is no network, and lets it be installed.

const SIDE = 512;

/** @param {boolean} isStudio A game that was sent is no app to install. */
export async function install(isStudio) {
  if (!location.protocol.startsWith("http")) return;
  // The scope is this page's own address, whatever the file is called. A site that lacks the script needs its network.
  navigator.serviceWorker?.register("snl-offline.js", { scope: location.pathname }).catch(() => {});
  const icon = document.querySelector("h1 img");
  if (!isStudio || !(icon instanceof HTMLImageElement)) return;

  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  await icon.decode();
  canvas.getContext("2d")?.drawImage(icon, 0, 0, SIDE, SIDE);
  const [src, address] = [canvas.toDataURL(), location.origin + location.pathname];
  const manifest = {
    name: "snl studio",
    id: address,
    start_url: address,
    display: "standalone",
    icons: [{ src, sizes: `${SIDE}x${SIDE}`, type: "image/png" }],
  };
  const links = {
    manifest: `data:application/manifest+json,${encodeURIComponent(JSON.stringify(manifest))}`,
    "apple-touch-icon": src,
  };
  for (const [rel, href] of Object.entries(links))
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
}

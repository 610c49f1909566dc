// Starts Python in a worker, from the files that `tools/web/runtime.py` packs.
import contents from "../python/contents.js";
import { loadPyodide } from "../python/pyodide.js";

const FOLDER = new URL("../python/", import.meta.url);
const TAR_BLOCK = 512;
const EIO = 29;

/** The type of each archive's content. */
const PACKS = {
  interpreter: "application/wasm",
  glue: "text/javascript",
  library: "application/zip",
  packages: "application/x-tar",
};

/** Fetches and decompresses a file, telling `onBytes` the size of each part that arrives. */
async function download(name, type, onBytes) {
  const response = await fetch(new URL(name, FOLDER));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const counter = new TransformStream({
    transform(part, output) {
      onBytes(part.length);
      output.enqueue(part);
    },
  });
  const plain = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(plain, { headers: { "Content-Type": type } }).blob();
}

function writeFile(FS, path, data) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, data, { canOwn: true });
}

/** Unpacks a tar archive of plain files. */
function unpack(FS, folder, archive) {
  const bytes = new Uint8Array(archive), decoder = new TextDecoder();
  const field = (at, length) => decoder.decode(bytes.subarray(at, at + length)).split("\0")[0];
  for (let at = 0; bytes[at];) {
    const start = at + TAR_BLOCK, size = parseInt(field(at + 124, 12), 8);
    writeFile(FS, `${folder}/${field(at, 100)}`, bytes.subarray(start, start + size));
    at = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

/** Makes a file that is fetched when it is first read. A failure is an `OSError` in Python. */
function addOnDemand(FS, folder, name, size) {
  writeFile(FS, `${folder}/${name}`, new Uint8Array());
  const { node } = FS.lookupPath(`${folder}/${name}`);
  let data;
  node.usedBytes = size;
  Object.defineProperty(node, "contents", { get: () => data ??= fetchNow() });

  function fetchNow() {
    const request = new globalThis.XMLHttpRequest();
    request.open("GET", new URL(name, FOLDER), false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      throw new FS.ErrnoError(EIO);
    }
    if (request.status !== 200 || request.response.byteLength !== size) {
      throw new FS.ErrnoError(EIO);
    }
    return new Uint8Array(request.response);
  }
}

/** Returns Pyodide, able to import `game`. `onProgress` is told the share that is downloaded. */
export async function startPython(onProgress = () => {}) {
  const total = Object.values(contents.sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const [interpreter, glue, library, packages] = await Promise.all(
    Object.entries(PACKS).map(([name, type]) =>
      download(`${name}.pack`, type, (bytes) => onProgress((received += bytes) / total))
    ),
  );
  const urls = [interpreter, glue, library].map((blob) => URL.createObjectURL(blob));
  const python = await loadPyodide({
    // Pyodide appends its interpreter's name to this. After a `#`, that changes nothing.
    indexURL: `${urls[0]}#`,
    createPyodideModule: (await import(urls[1])).default,
    stdLibURL: urls[2],
    lockFileContents: contents.lock,
    packageBaseUrl: FOLDER.href,
  });
  urls.forEach((url) => URL.revokeObjectURL(url));
  const folder = python.runPython("import site; site.getsitepackages()[0]");
  unpack(python.FS, folder, await packages.arrayBuffer());
  for (const [name, size] of Object.entries(contents.onDemand)) {
    addOnDemand(python.FS, folder, name, size);
  }
  return python;
}

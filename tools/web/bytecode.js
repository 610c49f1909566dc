// Run by Deno. Copies Pyodide to a folder, or compiles a folder of sources with Pyodide's Python.
const [task, source, folder] = Deno.args;

if (task === "fetch") {
  await import(source);
  const home = new URL(".", import.meta.resolve(source));
  for (const { name } of Deno.readDirSync(home)) {
    Deno.copyFileSync(new URL(name, home), `${folder}/${name}`);
  }
} else {
  const { loadPyodide } = await import(source);
  // A traceback has no source to show, so the bytecode needs line numbers but no columns.
  const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
  python.mountNodeFS("/sources", folder);
  python.runPython(`
import compileall, py_compile
assert compileall.compile_dir(
    "/sources", ddir="", quiet=1, legacy=True, optimize=${task},
    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
)`);
}

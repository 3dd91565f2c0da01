// Builds the WebAssembly module and its glue into dist/.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
// The deepest search needs more than the usual stack.
const FLAGS = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"];

process.chdir(import.meta.dirname);
const built = resolve(process.env.CARGO_TARGET_DIR ?? "../target");
const run = (program, words, env) => execFileSync(program, words, { stdio: "inherit", env });
const succeeds = (program, ...words) =>
  spawnSync(program, words, { stdio: "inherit" }).status === 0;

/** A PATH whose Rust has the target. Where rustup cannot add it, conda-forge has a Rust that does. */
function pathWithTarget() {
  const library = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET]);
  const own = join(built, "wasm-toolchain");
  const withOwn = join(own, "bin") + delimiter + process.env.PATH;
  if (existsSync(`${library}`.trim())) return process.env.PATH;
  if (existsSync(join(own, "lib", "rustlib", TARGET))) return withOwn;
  if (succeeds("rustup", "target", "add", TARGET)) return process.env.PATH;
  const packages = ["rust=1.94", `rust-std-${TARGET}=1.94`];
  if (succeeds("micromamba", "create", "-qy", "-p", own, "-c", "conda-forge", ...packages)) {
    return withOwn;
  }
  throw new Error(`Rust has no ${TARGET} target, and neither rustup nor micromamba could add it`);
}

// Panic messages name source files, which must not give away the builder's folders.
const home = process.env.CARGO_HOME ?? join(process.env.HOME ?? process.env.USERPROFILE, ".cargo");
const remaps = [`${resolve("../..")}=chuhe`, `${join(home, "registry", "src")}=crates`];
const flags = [...FLAGS, ...remaps.map((remap) => `--remap-path-prefix=${remap}`)];
const env = { ...process.env, PATH: pathWithTarget(), CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
const wasm = join(built, "wasm");
const build = ["build", "--locked", "--release", "-p", "chuhe-js", "--target", TARGET];
run("cargo", [...build, "--target-dir", wasm], env);

rmSync("dist", { recursive: true, force: true });
const module = join(wasm, TARGET, "release", "chuhe_js.wasm");
run("cargo", ["run", "--locked", "-p", "chuhe-bindgen", "--", module, "dist"]);
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${name}`, `dist/${name}`);

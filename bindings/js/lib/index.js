import init from "../dist/chuhe.js";
import { compile } from "./platform.js";

await init({ module_or_path: await compile() });

export { Board, Engine, Tables, bench, readGames, writeGames } from "../dist/chuhe.js";

import { buildAll } from "./build/all.js";
import { main } from "./toolchain/process.js";

await main(buildAll);

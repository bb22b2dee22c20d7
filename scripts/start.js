import { buildAll } from "./build/all.js";
import { serve } from "./cli/serve.js";
import { main } from "./toolchain/process.js";

await main(async () => {
  await buildAll();
  const { url } = await serve({ port: process.env.PORT ? Number(process.env.PORT) : undefined });
  console.log(`Furiko is at ${url} (Ctrl+C stops it)`);
});

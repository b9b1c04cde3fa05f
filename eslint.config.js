import { readFileSync, readdirSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// `make scripts` sees to it that only the scripts from before the checks lack this line.
const STATIC = "device/web/static";
const older = readdirSync(STATIC, { recursive: true })
  .map((name) => `${STATIC}/${name}`)
  .filter((path) => path.endsWith(".js") && !readFileSync(path, "utf8").startsWith("// @ts-check"));

export default [
  { ignores: [...older, ".venv*/", "build/"] },
  js.configs.recommended,
  { languageOptions: { ecmaVersion: 2021, globals: globals.browser }, linterOptions: { noInlineConfig: true } },
];

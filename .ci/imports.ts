import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { forbiddenImports } from "./import-rules";

const files = execFileSync("git", ["ls-files", "-z", "*.ts", "*.tsx", "*.js"], { encoding: "utf8" })
  .split("\0")
  .filter(Boolean);
const problems = files.flatMap((file) => forbiddenImports(file, readFileSync(file, "utf8")));

console.log(problems.join("\n") || `The imports of ${files.length} files follow the layout.`);
process.exitCode = problems.length > 0 ? 1 : 0;

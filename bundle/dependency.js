// Fetches the one Python library that the page needs, in the version that CI runs with.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { pathOf, textOf } from "./parts.js";

/** The folder that holds it, its version, and its licence. */
export function charsetNormalizer() {
  const [wanted, version] = /^charset-normalizer==(\S+)/m.exec(textOf(".ci/constraints.txt")) ?? [];
  const folder = `node_modules/.cache/charset-normalizer-${version}`;
  const about = `${folder}/charset_normalizer-${version}.dist-info`;
  const install = [
    "pip",
    "install",
    "--quiet",
    "--no-deps",
    "--target",
    pathOf(folder),
    `${wanted}`,
  ];
  for (const [command, ...options] of [["python3", "-m"], ["python", "-m"], ["py", "-m"], ["uv"]]) {
    if (!existsSync(pathOf(about))) spawnSync(command, [...options, ...install]);
  }
  if (!existsSync(pathOf(about))) {
    console.error(`Could not fetch ${wanted}. The build needs pip or uv, and the internet, once.`);
    console.error(`无法获取 ${wanted}。第一次构建需要 pip 或 uv，并且能上网。`);
    process.exit(1);
  }
  const licence = readdirSync(pathOf(about), { recursive: true }).find((name) =>
    `${name}`.endsWith("LICENSE"),
  );
  return { folder: pathOf(folder), version, licence: textOf(`${about}/${licence}`) };
}

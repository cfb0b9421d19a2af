// Bundles the extension and packs it, with dist/server, into ../dist/skillgauge-VERSION.vsix.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';

const common = { bundle: true, minify: true, logLevel: 'warning' };
const { metafile } = await build({
  ...common,
  entryPoints: ['src/extension.ts'],
  outdir: 'dist',
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  metafile: true,
});
await build({
  ...common,
  entryPoints: ['panel/main.ts', 'panel/style.css'],
  outdir: 'dist/panel',
  target: 'chrome122',
});

const libraries = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const licences = [...libraries].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} holds no licence, so it cannot be bundled.`);
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`;
});
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licences.join(`\n${'-'.repeat(80)}\n`));

// The extension has the version of the server that it holds.
const [version] = readdirSync('dist/server').flatMap((name) => /^skillgauge-(.+)\.dist-info$/.exec(name)?.[1] ?? []);
mkdirSync('../dist', { recursive: true });
for (const name of readdirSync('../dist')) if (name.endsWith('.vsix')) rmSync(`../dist/${name}`);
await createVSIX({
  packagePath: `../dist/skillgauge-${version}.vsix`,
  version,
  updatePackageJson: false,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});

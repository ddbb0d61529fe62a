// Joins an agent, its imports and this package into the one module that the engine takes.
import { SourceMap } from 'node:module';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { rolldown } from 'rolldown';

const RUNTIME = fileURLToPath(new URL('../src/', import.meta.url));
const HOST = /^human42:agent\/(.+)@.+/;
const EXIT = /^wasi:cli\/exit@/;
const ENTRY = '\0entry';

/** @param {string} source */
export async function exportsOf(source) {
  return (await generate(`export * from ${JSON.stringify(resolve(source))};`)).exports;
}

/**
 * The module, and the names of the host's interfaces that it imports.
 * @param {string} source
 * @param {string[]} interfaces
 */
export async function bundle(source, interfaces) {
  const names = interfaces.map((name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()));
  // The agent comes last, so that its top level finds a console.
  const chunk = await generate(`
    import { explained } from ${JSON.stringify(join(RUNTIME, 'failure.js'))};
    import * as interfaces from ${JSON.stringify(join(RUNTIME, 'interfaces.js'))};
    import * as agent from ${JSON.stringify(resolve(source))};
    ${names.map((name) => `export const ${name} = explained(interfaces.${name}(agent));`).join('\n')}
  `);
  const missing = chunk.imports.find((path) => !HOST.test(path) && !EXIT.test(path));
  if (missing) throw new Error(`cannot import \`${missing}\`: it is not installed, or only Node has it`);
  return {
    code: `${chunk.code}\nconst HUMAN42_ORIGINS = ${JSON.stringify(origins(chunk))};\n`,
    imports: chunk.imports.map((path) => path.replace(HOST, '$1')),
  };
}

/** @param {string} entry */
async function generate(entry) {
  const build = await rolldown({
    input: ENTRY,
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === ENTRY ? id : null),
        load: (id) => (id === ENTRY ? entry : null),
      },
    ],
    platform: 'neutral',
    resolve: { mainFields: ['module', 'main'] },
    external: [HOST, EXIT],
    treeshake: { moduleSideEffects: 'no-external' },
    checks: { unresolvedImport: false },
  });
  const { output } = await build.generate({ dir: '.', sourcemap: 'hidden', codeSplitting: false });
  await build.close();
  return output[0];
}

/**
 * The file and line behind each line of the bundle, apart from this package's own.
 * @param {import('rolldown').OutputChunk} chunk
 */
function origins({ code, map }) {
  const sourceMap = new SourceMap(JSON.parse(String(map)));
  const entries = code.split('\n').flatMap((text, line) => {
    const found = sourceMap.findEntry(line, text.length);
    if (!('originalSource' in found) || resolve(found.originalSource).startsWith(RUNTIME)) return [];
    return [[line + 1, `${relative('.', found.originalSource)}:${found.originalLine + 1}`]];
  });
  return Object.fromEntries(entries);
}

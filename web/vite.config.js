import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

/** The running mind that `npm run dev` shows. */
const mind = process.env.HUMAN42_URL ?? 'http://127.0.0.1:4242';

/** What the templates load. The server finds each one's files in the manifest. */
const ENTRIES = [
  'main.ts',
  'contribute/main.ts',
  'pages/permalink.ts',
  'style.css',
  'pages/pages.css',
  'icon.svg',
];

export default defineConfig({
  root: 'app',
  // Cargo rebuilds whenever anything under app changes, so no cache may live there.
  cacheDir: '../node_modules/.vite',
  plugins: [svelte({ configFile: false }), precompress()],
  build: {
    outDir: '../dist',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    manifest: 'manifest.json',
    rolldownOptions: { input: ENTRIES.map((entry) => join(import.meta.dirname, 'app', entry)) },
  },
  server: {
    // The Contribute page publishes files from outside this package. build.rs stages the same ones.
    fs: { allow: ['..', '../../examples/markdown', '../../wit'] },
    proxy: { '/api/v1': { target: mind, ws: true, changeOrigin: true, headers: { origin: mind } } },
  },
});

/** Writes a gzipped twin of each text file, so that the server never compresses anything. */
function precompress() {
  return {
    name: 'precompress',
    writeBundle({ dir }, bundle) {
      for (const [name, file] of Object.entries(bundle)) {
        if (!/\.(js|css|wit)$/.test(name)) continue;
        writeFileSync(join(dir, `${name}.gz`), gzipSync(file.code ?? file.source, { level: 9 }));
      }
    },
  };
}

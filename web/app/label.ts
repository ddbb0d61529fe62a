import defaults from '../labels.json';
import { seed } from './api/seed';

export type LabelKey = keyof typeof defaults;

/** The world's wording for `key`, with `values` in its `{placeholders}`. */
export function label(key: LabelKey, values: Record<string, string | number> = {}): string {
  const wording = seed.labels?.[key] ?? defaults[key];
  return wording.replace(/\{(\w+)\}/g, (placeholder, name) =>
    Object.hasOwn(values, name) ? String(values[name]) : placeholder,
  );
}

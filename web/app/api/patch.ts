/** The part of JSON Patch that the stream uses. */
export type Operation =
  { op: 'add' | 'replace'; path: string; value: unknown } | { op: 'remove'; path: string };

/** A patched copy of `document`. Whatever the patch does not touch keeps its identity, so it is not drawn again. */
export function patched<T>(document: T, patch: Operation[]): T {
  return patch.reduce((value, operation) => applied(value, keysOf(operation.path), operation) as T, document);
}

const keysOf = (path: string) =>
  path
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

function applied(value: unknown, [key, ...deeper]: string[], operation: Operation): unknown {
  if (key === undefined) return operation.op === 'remove' ? undefined : operation.value;
  const old = (value as Record<string, unknown>)[key];
  const op = deeper.length > 0 ? 'replace' : operation.op;
  const added = op === 'remove' ? [] : [applied(old, deeper, operation)];
  if (Array.isArray(value)) {
    const at = Number(key);
    return [...value.slice(0, at), ...added, ...value.slice(op === 'add' ? at : at + 1)];
  }
  const fields = { ...(value as object), [key]: added[0] };
  return op === 'remove' ? Object.fromEntries(Object.entries(fields).filter(([it]) => it !== key)) : fields;
}

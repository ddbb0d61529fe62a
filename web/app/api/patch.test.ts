import { expect, test } from 'vitest';
import { patched } from './patch';

test('a patch adds, removes and replaces without changing the original or what it does not touch', () => {
  const document = { list: [{ id: 1 }, { id: 2 }, { id: 3 }], 'a/b': { gone: 1, kept: 2 } };
  const before = structuredClone(document);
  const after = patched(document, [
    { op: 'remove', path: '/list/0' },
    { op: 'add', path: '/list/1', value: { id: 9 } },
    { op: 'replace', path: '/list/0/id', value: null },
    { op: 'remove', path: '/a~1b/gone' },
    { op: 'add', path: '/a~1b/new', value: [] },
  ]);
  expect(after).toStrictEqual({ list: [{ id: null }, { id: 9 }, { id: 3 }], 'a/b': { kept: 2, new: [] } });
  expect(document).toStrictEqual(before);
  expect(after.list[2]).toBe(document.list[2]);
});

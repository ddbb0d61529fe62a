import { expect, test } from 'vitest';
import { seed } from './api/seed';
import { label } from './label';

test('the world’s wording is preferred, and what is put into it is taken literally', () => {
  seed.labels = { 'band.deciding': '{idea} {constructor}' };
  expect(label('band.deciding', { idea: '$& {idea}' })).toBe('$& {idea} {constructor}');
  expect(label('band.journal')).toBe('Journal');
});

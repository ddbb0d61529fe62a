// The repository's worked examples.

const FILES = import.meta.glob<string>('./*.{md,toml}', {
  base: '../../../examples/markdown',
  query: '?raw',
  import: 'default',
  eager: true,
});

const example = (id: string, title: string, gist: string) => ({
  id,
  title,
  gist,
  source: FILES[`./${id}.md`]!,
  cases: FILES[`./${id}.cases.toml`]!,
});

export type Example = ReturnType<typeof example>;

export const EXAMPLES = [
  example(
    'night-shift',
    'A habit',
    'It favours what can be undone, and wakes when much is at stake. Change a weight, and watch its taste move.',
  ),
  example(
    'smoke-alarm',
    'A region',
    'It neither scores nor votes. When its trigger fires, it stirs Fear and Guardian, and quiets Daredevil.',
  ),
  example(
    'tinkerer',
    'A daydreamer',
    'It has ideas when nobody else does, and watches for a topic of its own, taught by two sentences.',
  ),
];

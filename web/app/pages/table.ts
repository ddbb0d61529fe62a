/** The pages that can be linked to. The band and the map are both read from here. */
export const PAGES = [
  { path: '/', name: 'Observatory', purpose: 'Send a thought, and watch the mind decide.' },
  { path: '/journal', name: 'Journal', purpose: 'Every verdict, the latest first.' },
  {
    path: '/roster',
    name: 'Roster',
    purpose: 'Every agent, with what it wants, what it weighs and how it has fared.',
  },
  {
    path: '/contribute',
    name: 'Contribute',
    purpose: 'Write an agent and run it yourself, with worked examples and the contract.',
  },
  { path: '/about', name: 'About', purpose: 'How the mind works, and the settings of this one.' },
  { path: '/map', name: 'Map', purpose: 'Every part of this site.' },
] as const;

export type Path = (typeof PAGES)[number]['path'];

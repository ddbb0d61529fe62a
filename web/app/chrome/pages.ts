/** The pages that the band links to. */
export const PAGES = [
  { path: '/journal', name: 'Journal' },
  { path: '/roster', name: 'Roster' },
  { path: '/contribute', name: 'Contribute' },
  { path: '/about', name: 'About' },
  { path: '/map', name: 'Map' },
];

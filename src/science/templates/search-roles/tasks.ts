export const SEARCH_HOST = 'search.example.org';

export interface SearchTask {
  task: string;
  /** What a simulated child types, as keywords or as questions. */
  keywords: string[];
  questions: string[];
}

export const TASKS: SearchTask[] = [
  {
    task: 'octopus',
    keywords: ['octopus hearts', 'octopus body facts', 'octopus', 'number hearts octopus'],
    questions: [
      'how many hearts does an octopus have',
      'what is inside an octopus',
      'does an octopus have a big heart',
    ],
  },
  {
    task: 'leaves',
    keywords: ['autumn leaves colour', 'yellow leaves', 'leaves', 'trees autumn colour change'],
    questions: [
      'why do the leaves turn yellow',
      'what happens to a tree in the autumn',
      'why are old leaves not green',
    ],
  },
  {
    task: 'planet',
    keywords: ['largest planet', 'planet sizes list', 'planets', 'largest planet orbit years'],
    questions: ['which planet is the largest', 'how long is a year on a big planet', 'how fast do planets go round'],
  },
];

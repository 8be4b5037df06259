import { templateOf } from '../template.js';
import { simulateChild } from './simulate.js';
import { SEARCH_HOST } from './tasks.js';

const YAML = `
# The language of the prompts and queries, which chooses the word lists and the tagger.
language: en
screen: { width: 1280, height: 720 }
# Queries are read from the addresses of the common search engines, and of these.
searchEngines:
  - { host: ${SEARCH_HOST}, parameter: q }

attributes:
  age: { type: number, min: 4, max: 17 }
  grade: { type: number, min: 0, max: 12 }
participants: participants.csv
# Success is 1 or 0. With start and end, on the events' clock, the time that a stuck child sits idle counts.
recordings: recordings.csv
data:
  # Times are in milliseconds. A key is character, backspace, enter or other. A logger's own file can be named instead.
  - { file: events.csv, holds: events }

protocol:
  tasks:
    octopus:
      type: closed
      prompt: How many hearts does an octopus have?
      timeLimitS: 300
      expectedAnswers: [3, three]
    leaves:
      type: open
      prompt: Why do the leaves of many trees change colour in autumn?
      timeLimitS: 300
    planet:
      type: multi-step
      prompt: Find the largest planet. How many years does it take to go round the sun?
      timeLimitS: 300
      expectedAnswers: [12, twelve, 11.9, 11.86]
  steps:
    - { tasks: [octopus, leaves, planet], order: latin-square }

labels:
  # A row for each annotator and recording. A recording on which they differ has no role until it is adjudicated.
  role: { file: roles.csv, preset: search-roles }

analyses:
  role:
    target: label.role
    features: [search, participant.age, participant.grade]
  success:
    target: &success { from: recording.success, classes: { failure: [0], success: [1] } }
    features: [search, participant.age, participant.grade]
    # Also predicts from the first minute alone. Each further checkpoint is a model more, and a longer test.
    checkpointsS: [60]
  # With the role that the annotators gave.
  success-given-role:
    target: *success
    features: [search, participant.age, participant.grade, label.role]
  # With the role that the first analysis predicts, as for a child whom nobody has labelled.
  success-given-predicted-role:
    target: *success
    features: [search, participant.age, participant.grade, predicted.role]
`;

export const searchRoles = templateOf({
  summary: "Predicts a child's search role, and whether they will succeed, from their mouse, keys and queries.",
  name: "Children's search roles",
  admitsMinors: true,
  yaml: YAML,
  setUp: {},
  columns: {
    'participants.csv': ['participant', 'consent', 'age', 'grade'],
    'recordings.csv': ['participant', 'task', 'start', 'end', 'success'],
    'events.csv': ['participant', 'task', 'time', 'type', 'x', 'y', 'url', 'key'],
    'roles.csv': ['participant', 'task', 'annotator', 'value'],
  },
  simulatedPeople: 45,
  simulate: simulateChild,
});

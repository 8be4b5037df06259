import { templateOf } from '../template.js';
import { ADVERTS, PAGES } from './pages.js';
import { simulateSearcher } from './simulate.js';

const RECALL_OPTIONS = `&recall
          - { value: complete, text: 'I saw it, and can say what it offered' }
          - { value: partial, text: 'I saw it, but cannot say what it offered' }
          - { value: failed, text: I do not remember it }`;

const MEMORY_ITEMS = ADVERTS.map(
  ({ aoi }, index) => `      - name: ${aoi}
        type: single
        text: What do you remember of the advert for ${aoi}?
        options: ${index === 0 ? RECALL_OPTIONS : '*recall'}`,
).join('\n');

const YAML = `
language: en
screen: { width: 1280, height: 1024 }

# online_hours are those of a week, and purchases those made online in a year.
participants: participants.csv
# Each task's result page, in pixels from its top left. Put your own in their place, and name no two adverts alike.
aois: aois.csv
data:
  # Both are on one clock, in milliseconds. A query event says what was searched for.
  - { file: fixations.csv, holds: fixations }
  - { file: events.csv, holds: events }

adverts:
  # User types are clusters of these attributes, each with a weight that is learned.
  attributes: [participant.age, participant.online_hours, participant.purchases]
  weighted: true

questionnaires:
  # Give an embedded-figures test of your choice, and enter its score. Fit max, and the cut below, to that test.
  figures:
    title: Hidden figures
    items:
      - { name: found, type: number, integer: true, min: 0, max: 20, text: How many of the hidden figures were found? }
    scales:
      figures: { items: [found] }
    responses: figures.csv
  # These items are examples, and not a validated scale.
  emotion:
    title: How you feel
    instructions: Answer from 1, not at all, to 5, very much.
    items:
      - { name: hurried, type: likert, points: 5, text: I felt pushed for time while I searched }
      - { name: uneasy, type: likert, points: 5, text: Something kept nagging at me while I searched }
      - { name: settled, type: likert, points: 5, text: I could settle into the searches }
      - { name: unbothered, type: likert, points: 5, text: I took the searches in my stride }
    scales:
      stress: { items: [hurried, uneasy, settled, unbothered], reversed: [settled, unbothered], method: mean }
    responses: emotion.csv
  memory:
    title: What you remember
    # An item for each advert, named as it is in aois.csv.
    items:
${MEMORY_ITEMS}
    responses: memory.csv

protocol:
  tasks:
    hiking: { type: open, prompt: Find boots that would keep your feet dry on a hike., timeLimitS: 120 }
    coffee: { type: open, prompt: Find a coffee grinder that would not wake the house., timeLimitS: 120 }
  steps:
    - { tasks: [hiking, coffee], order: latin-square }
    - questionnaire: emotion
    - questionnaire: memory

labels:
  # The impression that each expert thinks an advert left in a recording.
  experts: { file: experts.csv, values: [missing, fuzzy, existing], ordered: true }

analyses:
  impression:
    unit: aoi
    where: { layout.kind: advert }
    target:
      impression:
        style: { from: score.figures, classes: { cut: [10], names: [dependent, independent] } }
        emotion: { from: score.stress, classes: { cut: [3], names: [calm, stressed] } }
        recall: answer.memory.{aoi}
    features:
      - look
      - cursor
      # With many more adverts than these, name the whole set.
      - layout.y
      # From these, branched-forest finds its own user types inside each fold.
      - participant.age
      - participant.online_hours
      - participant.purchases
    # Set to be quick. With more data, leave the settings out.
    learners:
      - { learner: branched-forest, trees: 10, maxTypes: 3 }
      - clicks
      - { learner: poly2, ridge: 30 }
      - { learner: fm, epochs: 15 }
    experts: label.experts
`;

export const adImpressions = templateOf({
  summary: 'Predicts which adverts on a result page leave an impression, from gaze, cursor and layout.',
  name: 'Advert impressions',
  yaml: YAML,
  setUp: { 'aois.csv': PAGES.flatMap(({ task, areas }) => areas.map((area) => ({ stimulus: task, ...area }))) },
  columns: {
    'participants.csv': ['participant', 'consent', 'age', 'online_hours', 'purchases'],
    'figures.csv': ['participant', 'found'],
    'emotion.csv': ['participant', 'hurried', 'uneasy', 'settled', 'unbothered'],
    'memory.csv': ['participant', ...ADVERTS.map(({ aoi }) => aoi)],
    'fixations.csv': ['participant', 'task', 'start', 'end', 'x', 'y'],
    'events.csv': ['participant', 'task', 'time', 'type', 'x', 'y', 'query', 'aoi'],
    'experts.csv': ['participant', 'task', 'aoi', 'annotator', 'value'],
  },
  simulatedPeople: 42,
  simulate: simulateSearcher,
});

import { templateOf } from '../template.js';
import { BLOCKS, PAGES, TASKS } from './pages.js';
import { simulateViewer } from './simulate.js';

const YAML = `
language: en
screen: { width: 1280, height: 1024 }

participants: participants.csv
# Each page is seen in two tasks. The column page says which page a task shows.
tasks: tasks.csv
# The blocks of each page, in pixels from its top left. Put your own pages' in their place.
aois: aois.csv
data:
  # Times are in milliseconds, and the stimulus is the page. A tracker's own export can be named here instead.
  - { file: fixations.csv, holds: fixations }

questionnaires:
  familiarity:
    title: The sites that you use
    # An item for each page, named as the page is in tasks.csv.
    items:
      - name: news
        type: likert
        text: How often do you visit the news site?
        options: &how-often [Every day, Every week, Every month, Less often, Never]
      - name: shop
        type: likert
        text: How often do you visit the shop?
        options: *how-often
    # Answers run from 1, every day, to 5, never.
    responses: familiarity.csv

protocol:
  tasks:
    news-browse: { type: browse, prompt: Look around this page., timeLimitS: 30, startUrl: 'https://news.example.org/' }
    news-search: { type: closed, prompt: Find tomorrow's weather., timeLimitS: 120, startUrl: 'https://news.example.org/' }
    shop-browse: { type: browse, prompt: Look around this page., timeLimitS: 30, startUrl: 'https://shop.example.org/' }
    shop-search: { type: closed, prompt: Find the cost of delivery., timeLimitS: 120, startUrl: 'https://shop.example.org/' }
  steps:
    - questionnaire: familiarity
    - { tasks: [news-browse, news-search, shop-browse, shop-search], order: latin-square }

# Pages differ too much to share a model, so each gets its own.
analyses:
  familiarity:
    target:
      from: answer.familiarity.{task.page}
      classes: { familiar: [1, 2, 3], unfamiliar: [4, 5] }
    features: [gaze, aoi]
    per: task.page
  gender:
    target: participant.gender
    features: [gaze, aoi]
    per: task.page
`;

export const familiarity = templateOf({
  summary: "Predicts familiarity with a page, and gender, from a viewer's fixations, with a model for each page.",
  name: 'Familiarity with web pages',
  yaml: YAML,
  setUp: {
    'tasks.csv': TASKS,
    'aois.csv': PAGES.flatMap((stimulus) => Object.entries(BLOCKS).map(([aoi, box]) => ({ stimulus, aoi, ...box }))),
  },
  columns: {
    'participants.csv': ['participant', 'consent', 'gender'],
    'familiarity.csv': ['participant', ...PAGES],
    'fixations.csv': ['participant', 'task', 'stimulus', 'start', 'end', 'x', 'y'],
  },
  simulatedPeople: 48,
  simulate: simulateViewer,
});

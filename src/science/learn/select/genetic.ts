import type { Random } from '../../stats/random.js';
import type { Work } from '../work.js';
import type { Selector } from './selector.js';
import type { LossOfSubset } from './subset-judge.js';
import { selectByVote, VOTE_SETTINGS, type VoteSettings } from './wrapper.js';

type Breeding = { population: number; generations: number; crossover: number; mutation: number };

/** Whether each feature is in. */
type Genes = boolean[];

interface Individual {
  genes: Genes;
  features: number[];
  loss: number;
}

export const genetic: Selector<VoteSettings & Breeding> = {
  settings: {
    ...VOTE_SETTINGS,
    population: { default: 20, min: 2, max: 100, whole: true },
    generations: { default: 20, min: 1, max: 100, whole: true },
    crossover: { default: 0.6, min: 0, max: 1 },
    mutation: { default: 0.033, min: 0, max: 0.5 },
  },
  maxFeatures: 500,
  select: (candidates, random, settings) =>
    selectByVote(candidates, random, settings, (features, lossOf) => evolve(features, lossOf, random, settings)),
};

/**
 * Goldberg's (1989) simple genetic algorithm, in which the best individual always survives. Parents win a tournament of
 * two rather than a spin of a roulette wheel, since a loss has no natural scale as a fitness.
 */
export function* evolve(all: number[], lossOf: LossOfSubset, random: Random, breeding: Breeding): Work<number[]> {
  function* judged(brood: Genes[]): Work<Individual[]> {
    const individuals: Individual[] = [];
    for (const genes of brood) {
      if (!genes.includes(true)) genes[random.int(genes.length)] = true;
      const features = all.filter((_, i) => genes[i]);
      individuals.push({ genes, features, loss: yield* lossOf(features) });
    }
    return individuals;
  }

  let population = yield* judged(Array.from({ length: breeding.population }, () => founder(all.length, random)));
  for (let generation = 0; generation < breeding.generations; generation++) {
    population = [population.reduce(fitter), ...(yield* judged(offspring(population, random, breeding)))];
  }
  return population.reduce(fitter).features;
}

/** Founders differ in size, from almost no features to half of them. */
function founder(length: number, random: Random): Genes {
  const share = random.next() / 2;
  return Array.from({ length }, () => random.next() < share);
}

/** One fewer than the population, which leaves a place for its best. */
function offspring(population: Individual[], random: Random, { crossover, mutation }: Breeding): Genes[] {
  const anyone = (): Individual => population[random.int(population.length)];
  const mutated = (genes: Genes): Genes => genes.map((gene) => (random.next() < mutation ? !gene : gene));
  const brood: Genes[] = [];
  while (brood.length < population.length - 1) {
    const mother = fitter(anyone(), anyone()).genes;
    const father = fitter(anyone(), anyone()).genes;
    const cut = random.next() < crossover ? 1 + random.int(mother.length - 1) : 0;
    brood.push(
      mutated([...mother.slice(0, cut), ...father.slice(cut)]),
      mutated([...father.slice(0, cut), ...mother.slice(cut)]),
    );
  }
  return brood.slice(0, population.length - 1);
}

function fitter(a: Individual, b: Individual): Individual {
  return b.loss < a.loss ? b : a;
}

// The structure of study.yaml. Values that are passed on to the server are checked there, in one place.
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Allow, IsArray, IsIn, IsObject, IsOptional, IsString } from 'class-validator';
import type { ConsentScope } from '../../generated/prisma/enums.js';
import type { Mapping } from '../../modules/imports/imports.dto.js';
import type { Screen, StudySettings } from '../../modules/studies/studies.dto.js';
import { isRecord, NestedShape, refuseInput, validateInput, type Shape } from '../../platform/api/validate-input.js';
import { CONSENT_SCOPES } from '../../science/consent-scopes.js';
import type { DecimalMark } from '../../science/formats/mapping.js';
import type { TableKind } from '../../science/formats/rows.js';
import { about } from '../describe-failure.js';
import { parseYamlFile } from './parse-yaml.js';

class TableEntry {
  @IsString() file!: string;
  @Allow() columns?: Record<string, string>;
  @IsOptional() @IsObject() constants?: Record<string, string>;
  @Allow() decimal?: DecimalMark;
  @Allow() encoding?: string;
  @Allow() sheet?: string;
}

class DataEntry extends TableEntry {
  @IsOptional() @IsIn(['fixations', 'events']) holds?: TableKind;
}

class LabelsEntry extends TableEntry {
  @Allow() values: string[] = [];
  @Allow() ordered = false;
}

class ConsentSection {
  @IsOptional() @IsString() obtainedElsewhere?: string;
  @Allow() scopes?: ConsentScope[];
  @IsString({ each: true }) @IsArray() withdrawn: string[] = [];
}

class StudyFile {
  @IsString() name!: string;
  @Allow() id?: string;
  @Allow() language?: string;
  @Allow() screen?: Screen;
  @Allow() simulated?: boolean;
  @Allow() @NestedShape(() => ConsentSection) consent = new ConsentSection();
  @Allow() participants?: unknown;
  @Allow() tasks?: unknown;
  @Allow() stimuli?: unknown;
  @Allow() aois?: unknown;
  @Allow() recordings?: unknown;
  @Allow() data?: unknown;
  @IsObject() labels: Record<string, unknown> = {};
  @IsObject() analyses: Record<string, unknown> = {};
}

export interface TableSource {
  /** A path from the study's folder, which may hold placeholders such as `{participant}`. */
  file: string;
  /** `holds` is left to the file's header where the study does not say it. */
  mapping: Partial<Mapping>;
}

export interface Manifest {
  path: string;
  folder: string;
  id?: string;
  settings: Omit<StudySettings, 'simulated'> & { simulated?: boolean };
  withdrawn: string[];
  /** In the order in which they depend on each other. */
  tables: TableSource[];
  analyses: Map<string, object>;
}

export function readManifest(study: string): Promise<Manifest> {
  const path = statSync(study).isDirectory() ? join(study, 'study.yaml') : study;
  return about(path, () => {
    const file = validateInput(StudyFile, parseYamlFile(path) ?? {});
    const { id, name, language, screen, simulated } = file;
    const analyses = Object.entries(file.analyses).map(([analysis, settings]) => {
      if (!isRecord(settings)) refuseInput(`analyses.${analysis}`, 'must have a target and features.');
      return [analysis, settings] as const;
    });
    return {
      path,
      folder: dirname(path),
      id,
      settings: { name, language, screen, simulated },
      withdrawn: file.consent.withdrawn.map((code) => code.trim().normalize('NFC')),
      tables: tablesOf(file),
      analyses: new Map(analyses),
    };
  });
}

function tablesOf(file: StudyFile): TableSource[] {
  const { obtainedElsewhere, scopes } = file.consent;
  if (scopes && !obtainedElsewhere) refuseInput('consent.obtainedElsewhere', 'is needed with scopes.');
  const consent = obtainedElsewhere && { consent: { obtainedElsewhere, scopes: scopes ?? [...CONSENT_SCOPES] } };
  return [
    ...sourcesOf(TableEntry, file.participants, 'participants', { holds: 'participants', ...consent }),
    ...(['tasks', 'stimuli', 'aois', 'recordings'] as const).flatMap((holds) =>
      sourcesOf(TableEntry, file[holds], holds, { holds }),
    ),
    ...sourcesOf(DataEntry, file.data, 'data', {}),
    ...Object.entries(file.labels).flatMap(([scheme, section]) =>
      sourcesOf(LabelsEntry, section, `labels.${scheme}`, { holds: 'labels', scheme }),
    ),
  ];
}

/** A section is a path, an entry with a `file`, or a list of either. */
function sourcesOf(shape: Shape<TableEntry>, section: unknown, field: string, fixed: Partial<Mapping>): TableSource[] {
  if (section == null) return [];
  if (Array.isArray(section))
    return section.flatMap((entry, index) => sourcesOf(shape, entry, `${field}[${index}]`, fixed));
  const { file, ...mapping } = validateInput(shape, typeof section === 'string' ? { file: section } : section, field);
  return [{ file, mapping: { ...mapping, ...fixed } }];
}

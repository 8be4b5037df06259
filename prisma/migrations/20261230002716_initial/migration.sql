-- CreateEnum
CREATE TYPE "Role" AS ENUM ('coordinator', 'analyst', 'annotator', 'teacher', 'client');

-- CreateEnum
CREATE TYPE "ConsentScope" AS ENUM ('gaze', 'events', 'video', 'quotes', 'training');

-- CreateEnum
CREATE TYPE "AoiKind" AS ENUM ('region', 'word', 'result', 'advert', 'side');

-- CreateEnum
CREATE TYPE "Stream" AS ENUM ('fixations', 'events');

-- CreateEnum
CREATE TYPE "ImportStatus" AS ENUM ('pending', 'imported', 'refused', 'replaced', 'deleted');

-- CreateEnum
CREATE TYPE "JobKind" AS ENUM ('import', 'extraction', 'run');

-- CreateEnum
CREATE TYPE "JobStatus" AS ENUM ('queued', 'running', 'succeeded', 'failed');

-- CreateTable
CREATE TABLE "Instance" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "identityKeyCheck" TEXT NOT NULL,

    CONSTRAINT "Instance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "administrator" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" UUID NOT NULL,
    "accountId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "fromSetting" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Study" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "language" TEXT,
    "screen" JSONB,
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "addressKey" BYTEA NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "erasures" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Study_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Membership" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "accountId" UUID NOT NULL,
    "role" "Role" NOT NULL,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Participant" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "attributes" JSONB NOT NULL DEFAULT '{}',
    "listings" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "Participant_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tombstone" (
    "studyId" TEXT NOT NULL,
    "codeHash" TEXT NOT NULL,
    "known" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Tombstone_pkey" PRIMARY KEY ("studyId","codeHash")
);

-- CreateTable
CREATE TABLE "Consent" (
    "id" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "scopes" "ConsentScope"[],
    "obtainedElsewhere" TEXT NOT NULL,
    "importId" UUID,
    "recordedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Consent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Task" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "prompt" TEXT,
    "attributes" JSONB NOT NULL DEFAULT '{}',
    "listings" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Stimulus" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "width" DOUBLE PRECISION,
    "height" DOUBLE PRECISION,
    "url" TEXT,
    "listings" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "Stimulus_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Aoi" (
    "id" UUID NOT NULL,
    "stimulusId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "kind" "AoiKind" NOT NULL,
    "x" DOUBLE PRECISION NOT NULL,
    "y" DOUBLE PRECISION NOT NULL,
    "width" DOUBLE PRECISION NOT NULL,
    "height" DOUBLE PRECISION NOT NULL,
    "text" TEXT,
    "line" INTEGER,
    "rank" INTEGER,
    "importId" UUID,

    CONSTRAINT "Aoi_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Recording" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "participantId" UUID NOT NULL,
    "taskId" UUID NOT NULL,
    "attempt" INTEGER NOT NULL DEFAULT 1,
    "startMs" DOUBLE PRECISION,
    "endMs" DOUBLE PRECISION,
    "attributes" JSONB NOT NULL DEFAULT '{}',
    "listings" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "Recording_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Chunk" (
    "id" UUID NOT NULL,
    "recordingId" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "stream" "Stream" NOT NULL,
    "importId" UUID NOT NULL,
    "formatVersion" INTEGER NOT NULL,
    "rowCount" INTEGER NOT NULL,
    "startMs" DOUBLE PRECISION,
    "endMs" DOUBLE PRECISION,
    "stimuli" TEXT[],
    "eventTypes" TEXT[],
    "data" BYTEA NOT NULL,

    CONSTRAINT "Chunk_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Import" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "status" "ImportStatus" NOT NULL DEFAULT 'pending',
    "fileName" TEXT NOT NULL,
    "sizeBytes" DOUBLE PRECISION NOT NULL,
    "sha256" TEXT NOT NULL,
    "mapping" JSONB NOT NULL,
    "key" TEXT,
    "replacesId" UUID,
    "uploadId" UUID,
    "jobId" UUID NOT NULL,
    "rows" INTEGER,
    "warnings" JSONB NOT NULL DEFAULT '[]',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Upload" (
    "id" UUID NOT NULL,
    "touchedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Upload_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "UploadPart" (
    "uploadId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "data" BYTEA NOT NULL,

    CONSTRAINT "UploadPart_pkey" PRIMARY KEY ("uploadId","position")
);

-- CreateTable
CREATE TABLE "Scheme" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "values" TEXT[],
    "ordered" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Scheme_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Annotator" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "accountId" UUID,

    CONSTRAINT "Annotator_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Label" (
    "id" UUID NOT NULL,
    "schemeId" UUID NOT NULL,
    "annotatorId" UUID NOT NULL,
    "recordingId" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "part" TEXT NOT NULL,
    "startMs" DOUBLE PRECISION,
    "endMs" DOUBLE PRECISION,
    "stimulusId" UUID,
    "aoi" TEXT,
    "value" TEXT NOT NULL,
    "importId" UUID,

    CONSTRAINT "Label_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FeatureRow" (
    "recordingId" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "set" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "values" JSONB NOT NULL,

    CONSTRAINT "FeatureRow_pkey" PRIMARY KEY ("recordingId","set")
);

-- CreateTable
CREATE TABLE "Analysis" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "definition" JSONB NOT NULL,

    CONSTRAINT "Analysis_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" UUID NOT NULL,
    "analysisId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "definition" JSONB NOT NULL,
    "versions" JSONB NOT NULL,
    "studyRevision" INTEGER NOT NULL,
    "jobId" UUID NOT NULL,
    "outcome" JSONB,
    "permutations" INTEGER,
    "pValue" DOUBLE PRECISION,
    "verdict" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunRow" (
    "id" UUID NOT NULL,
    "runId" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "task" TEXT NOT NULL,
    "attempt" INTEGER NOT NULL,
    "values" JSONB NOT NULL,
    "class" TEXT NOT NULL,
    "fold" INTEGER NOT NULL,
    "probabilities" DOUBLE PRECISION[],

    CONSTRAINT "RunRow_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Model" (
    "id" UUID NOT NULL,
    "runId" UUID NOT NULL,
    "learner" TEXT NOT NULL,
    "parameters" JSONB,
    "retiredAt" TIMESTAMPTZ(3),

    CONSTRAINT "Model_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Prediction" (
    "id" UUID NOT NULL,
    "modelId" UUID NOT NULL,
    "recordingId" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "probabilities" DOUBLE PRECISION[],
    "seenInTraining" BOOLEAN NOT NULL,

    CONSTRAINT "Prediction_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Job" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "accountId" UUID NOT NULL,
    "kind" "JobKind" NOT NULL,
    "status" "JobStatus" NOT NULL DEFAULT 'queued',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "stage" TEXT NOT NULL DEFAULT 'waiting for a worker',
    "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "problemCode" TEXT,
    "problem" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "accountId" UUID NOT NULL,
    "studyId" TEXT,
    "action" TEXT NOT NULL,
    "subjectId" TEXT,
    "details" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "ApiKey_accountId_idx" ON "ApiKey"("accountId");

-- CreateIndex
CREATE INDEX "Membership_accountId_idx" ON "Membership"("accountId");

-- CreateIndex
CREATE UNIQUE INDEX "Membership_studyId_accountId_key" ON "Membership"("studyId", "accountId");

-- CreateIndex
CREATE UNIQUE INDEX "Participant_studyId_code_key" ON "Participant"("studyId", "code");

-- CreateIndex
CREATE INDEX "Consent_participantId_idx" ON "Consent"("participantId");

-- CreateIndex
CREATE INDEX "Consent_importId_idx" ON "Consent"("importId");

-- CreateIndex
CREATE UNIQUE INDEX "Task_studyId_name_key" ON "Task"("studyId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Stimulus_studyId_name_key" ON "Stimulus"("studyId", "name");

-- CreateIndex
CREATE INDEX "Aoi_importId_idx" ON "Aoi"("importId");

-- CreateIndex
CREATE UNIQUE INDEX "Aoi_stimulusId_name_key" ON "Aoi"("stimulusId", "name");

-- CreateIndex
CREATE INDEX "Recording_studyId_id_idx" ON "Recording"("studyId", "id");

-- CreateIndex
CREATE INDEX "Recording_taskId_idx" ON "Recording"("taskId");

-- CreateIndex
CREATE UNIQUE INDEX "Recording_participantId_taskId_attempt_key" ON "Recording"("participantId", "taskId", "attempt");

-- CreateIndex
CREATE UNIQUE INDEX "Recording_id_participantId_key" ON "Recording"("id", "participantId");

-- CreateIndex
CREATE INDEX "Chunk_recordingId_stream_idx" ON "Chunk"("recordingId", "stream");

-- CreateIndex
CREATE INDEX "Chunk_importId_idx" ON "Chunk"("importId");

-- CreateIndex
CREATE UNIQUE INDEX "Import_uploadId_key" ON "Import"("uploadId");

-- CreateIndex
CREATE UNIQUE INDEX "Import_jobId_key" ON "Import"("jobId");

-- CreateIndex
CREATE UNIQUE INDEX "Import_studyId_key_key" ON "Import"("studyId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Scheme_studyId_name_key" ON "Scheme"("studyId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Annotator_studyId_name_key" ON "Annotator"("studyId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Annotator_studyId_accountId_key" ON "Annotator"("studyId", "accountId");

-- CreateIndex
CREATE INDEX "Label_schemeId_value_idx" ON "Label"("schemeId", "value");

-- CreateIndex
CREATE INDEX "Label_stimulusId_idx" ON "Label"("stimulusId");

-- CreateIndex
CREATE INDEX "Label_importId_idx" ON "Label"("importId");

-- CreateIndex
CREATE UNIQUE INDEX "Label_recordingId_schemeId_part_annotatorId_key" ON "Label"("recordingId", "schemeId", "part", "annotatorId");

-- CreateIndex
CREATE UNIQUE INDEX "Analysis_studyId_name_key" ON "Analysis"("studyId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Run_jobId_key" ON "Run"("jobId");

-- CreateIndex
CREATE UNIQUE INDEX "Run_analysisId_number_key" ON "Run"("analysisId", "number");

-- CreateIndex
CREATE INDEX "RunRow_runId_id_idx" ON "RunRow"("runId", "id");

-- CreateIndex
CREATE INDEX "RunRow_participantId_idx" ON "RunRow"("participantId");

-- CreateIndex
CREATE UNIQUE INDEX "Model_runId_key" ON "Model"("runId");

-- CreateIndex
CREATE INDEX "Prediction_modelId_idx" ON "Prediction"("modelId");

-- CreateIndex
CREATE UNIQUE INDEX "Prediction_recordingId_modelId_key" ON "Prediction"("recordingId", "modelId");

-- CreateIndex
CREATE INDEX "Job_status_idx" ON "Job"("status");

-- CreateIndex
CREATE INDEX "AuditEntry_studyId_id_idx" ON "AuditEntry"("studyId", "id");

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Participant" ADD CONSTRAINT "Participant_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tombstone" ADD CONSTRAINT "Tombstone_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Consent" ADD CONSTRAINT "Consent_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "Participant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Consent" ADD CONSTRAINT "Consent_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Stimulus" ADD CONSTRAINT "Stimulus_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Aoi" ADD CONSTRAINT "Aoi_stimulusId_fkey" FOREIGN KEY ("stimulusId") REFERENCES "Stimulus"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Aoi" ADD CONSTRAINT "Aoi_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Recording" ADD CONSTRAINT "Recording_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Recording" ADD CONSTRAINT "Recording_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "Participant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Recording" ADD CONSTRAINT "Recording_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Chunk" ADD CONSTRAINT "Chunk_recordingId_participantId_fkey" FOREIGN KEY ("recordingId", "participantId") REFERENCES "Recording"("id", "participantId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Chunk" ADD CONSTRAINT "Chunk_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UploadPart" ADD CONSTRAINT "UploadPart_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Scheme" ADD CONSTRAINT "Scheme_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Annotator" ADD CONSTRAINT "Annotator_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Annotator" ADD CONSTRAINT "Annotator_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Label" ADD CONSTRAINT "Label_schemeId_fkey" FOREIGN KEY ("schemeId") REFERENCES "Scheme"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Label" ADD CONSTRAINT "Label_annotatorId_fkey" FOREIGN KEY ("annotatorId") REFERENCES "Annotator"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Label" ADD CONSTRAINT "Label_recordingId_participantId_fkey" FOREIGN KEY ("recordingId", "participantId") REFERENCES "Recording"("id", "participantId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Label" ADD CONSTRAINT "Label_stimulusId_fkey" FOREIGN KEY ("stimulusId") REFERENCES "Stimulus"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Label" ADD CONSTRAINT "Label_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FeatureRow" ADD CONSTRAINT "FeatureRow_recordingId_participantId_fkey" FOREIGN KEY ("recordingId", "participantId") REFERENCES "Recording"("id", "participantId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Analysis" ADD CONSTRAINT "Analysis_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_analysisId_fkey" FOREIGN KEY ("analysisId") REFERENCES "Analysis"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunRow" ADD CONSTRAINT "RunRow_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunRow" ADD CONSTRAINT "RunRow_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "Participant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Model" ADD CONSTRAINT "Model_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_recordingId_participantId_fkey" FOREIGN KEY ("recordingId", "participantId") REFERENCES "Recording"("id", "participantId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditEntry" ADD CONSTRAINT "AuditEntry_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditEntry" ADD CONSTRAINT "AuditEntry_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

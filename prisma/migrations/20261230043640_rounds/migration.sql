-- CreateEnum
CREATE TYPE "AssignmentStatus" AS ENUM ('open', 'labelled', 'skipped');

-- AlterEnum
ALTER TYPE "Stream" ADD VALUE 'video';

-- AlterTable
ALTER TABLE "Label" ADD COLUMN     "confidence" INTEGER,
ADD COLUMN     "note" TEXT;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "goldRevisions" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "Scheme" ADD COLUMN     "definitions" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "goldRevision" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "instructions" TEXT,
ADD COLUMN     "majority" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Round" (
    "id" UUID NOT NULL,
    "schemeId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "labelsPerItem" INTEGER NOT NULL,
    "annotatorIds" UUID[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "closedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Round_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Assignment" (
    "id" UUID NOT NULL,
    "roundId" UUID NOT NULL,
    "annotatorId" UUID NOT NULL,
    "recordingId" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "part" TEXT NOT NULL,
    "startMs" DOUBLE PRECISION,
    "endMs" DOUBLE PRECISION,
    "stimulusId" UUID,
    "aoi" TEXT,
    "status" "AssignmentStatus" NOT NULL DEFAULT 'open',

    CONSTRAINT "Assignment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Judgement" (
    "id" UUID NOT NULL,
    "assignmentId" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "value" TEXT,
    "note" TEXT,
    "confidence" INTEGER,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Judgement_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Round_schemeId_name_key" ON "Round"("schemeId", "name");

-- CreateIndex
CREATE INDEX "Assignment_annotatorId_status_id_idx" ON "Assignment"("annotatorId", "status", "id");

-- CreateIndex
CREATE INDEX "Assignment_roundId_idx" ON "Assignment"("roundId");

-- CreateIndex
CREATE INDEX "Assignment_participantId_idx" ON "Assignment"("participantId");

-- CreateIndex
CREATE UNIQUE INDEX "Assignment_recordingId_roundId_part_annotatorId_key" ON "Assignment"("recordingId", "roundId", "part", "annotatorId");

-- CreateIndex
CREATE UNIQUE INDEX "Assignment_id_participantId_key" ON "Assignment"("id", "participantId");

-- CreateIndex
CREATE INDEX "Judgement_assignmentId_idx" ON "Judgement"("assignmentId");

-- CreateIndex
CREATE INDEX "Judgement_participantId_idx" ON "Judgement"("participantId");

-- AddForeignKey
ALTER TABLE "Round" ADD CONSTRAINT "Round_schemeId_fkey" FOREIGN KEY ("schemeId") REFERENCES "Scheme"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_roundId_fkey" FOREIGN KEY ("roundId") REFERENCES "Round"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_annotatorId_fkey" FOREIGN KEY ("annotatorId") REFERENCES "Annotator"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_recordingId_participantId_fkey" FOREIGN KEY ("recordingId", "participantId") REFERENCES "Recording"("id", "participantId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Judgement" ADD CONSTRAINT "Judgement_assignmentId_participantId_fkey" FOREIGN KEY ("assignmentId", "participantId") REFERENCES "Assignment"("id", "participantId") ON DELETE CASCADE ON UPDATE CASCADE;

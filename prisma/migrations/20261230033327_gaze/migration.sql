-- CreateEnum
CREATE TYPE "AoiShape" AS ENUM ('rectangle', 'ellipse', 'polygon');

-- AlterEnum
ALTER TYPE "Stream" ADD VALUE 'samples';
ALTER TYPE "Stream" ADD VALUE 'messages';

-- AlterTable
ALTER TABLE "Aoi" ADD COLUMN     "endMs" DOUBLE PRECISION,
ADD COLUMN     "points" DOUBLE PRECISION[] DEFAULT ARRAY[]::DOUBLE PRECISION[],
ADD COLUMN     "shape" "AoiShape" NOT NULL DEFAULT 'rectangle',
ADD COLUMN     "startMs" DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Chunk" ADD COLUMN "capture" JSONB NOT NULL DEFAULT '{}';
ALTER TABLE "Chunk" RENAME COLUMN "eventTypes" TO "channels";
UPDATE "Chunk" SET channels = '{cyclopean}' WHERE stream = 'fixations';

-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "cutByTimes" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Recording" ADD COLUMN     "excluded" TEXT,
ADD COLUMN     "setup" JSONB;

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "aoiGrid" JSONB,
ADD COLUMN     "exclusion" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "gaze" JSONB NOT NULL DEFAULT '{}';

-- CreateTable
CREATE TABLE "StimulusImage" (
    "stimulusId" UUID NOT NULL,
    "mediaType" TEXT NOT NULL,
    "width" INTEGER NOT NULL,
    "height" INTEGER NOT NULL,
    "sha256" TEXT NOT NULL,
    "data" BYTEA NOT NULL,

    CONSTRAINT "StimulusImage_pkey" PRIMARY KEY ("stimulusId")
);

-- CreateTable
CREATE TABLE "Detection" (
    "recordingId" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "summary" JSONB NOT NULL,
    "formatVersion" INTEGER NOT NULL,
    "data" BYTEA NOT NULL,

    CONSTRAINT "Detection_pkey" PRIMARY KEY ("recordingId")
);

-- CreateIndex
CREATE INDEX "Detection_participantId_idx" ON "Detection"("participantId");

-- CreateIndex
CREATE UNIQUE INDEX "Detection_recordingId_participantId_key" ON "Detection"("recordingId", "participantId");

-- AddForeignKey
ALTER TABLE "StimulusImage" ADD CONSTRAINT "StimulusImage_stimulusId_fkey" FOREIGN KEY ("stimulusId") REFERENCES "Stimulus"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Detection" ADD CONSTRAINT "Detection_recordingId_participantId_fkey" FOREIGN KEY ("recordingId", "participantId") REFERENCES "Recording"("id", "participantId") ON DELETE CASCADE ON UPDATE CASCADE;

-- These are compressed or sealed already, and PostgreSQL would only spend time finding that out.
ALTER TABLE "Chunk" ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE "Detection" ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE "UploadPart" ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE "StimulusImage" ALTER COLUMN data SET STORAGE EXTERNAL;

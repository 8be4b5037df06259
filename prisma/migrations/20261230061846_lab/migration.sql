-- Runs from before the first release are not carried over: they are made again from their data and seed.
DELETE FROM "Job" WHERE kind = 'run';

UPDATE "Analysis" SET definition = definition || jsonb_build_object(
  'learners', (SELECT jsonb_agg(jsonb_build_object('name', listed, 'learner', listed)) FROM jsonb_array_elements(definition -> 'learners') AS listed),
  'balance', jsonb_build_object('method', definition -> 'balance'),
  'unit', 'recording', 'per', null, 'holdout', null, 'select', null, 'tune', null
);

-- CreateEnum
CREATE TYPE "PieceKind" AS ENUM ('fold', 'model', 'permutations');

-- AlterEnum
ALTER TYPE "JobStatus" ADD VALUE 'cancelled';

-- DropIndex
DROP INDEX "Model_runId_key";

-- AlterTable
ALTER TABLE "Model" DROP COLUMN "learner",
ADD COLUMN     "choices" JSONB,
ADD COLUMN     "findings" JSONB,
ADD COLUMN     "layout" JSONB NOT NULL,
ADD COLUMN     "outcome" JSONB,
ADD COLUMN     "pValue" DOUBLE PRECISION,
ADD COLUMN     "part" TEXT,
ADD COLUMN     "permutations" INTEGER,
ADD COLUMN     "verdict" TEXT,
ALTER COLUMN "parameters" SET DATA TYPE JSON;

-- AlterTable
ALTER TABLE "Prediction" DROP COLUMN "probabilities",
DROP COLUMN "seenInTraining",
ADD COLUMN     "answer" JSONB NOT NULL;

-- AlterTable
ALTER TABLE "Run" DROP COLUMN "outcome",
DROP COLUMN "pValue",
DROP COLUMN "permutations",
ADD COLUMN     "busyMs" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "erasures" INTEGER,
ADD COLUMN     "fitsDone" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "fitsExpected" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "holdoutRevision" INTEGER,
ADD COLUMN     "plannedAt" TIMESTAMPTZ(3),
ADD COLUMN     "skipped" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "RunRow" ADD COLUMN     "measures" JSONB NOT NULL,
ADD COLUMN     "modelId" UUID NOT NULL,
ADD COLUMN     "ofLearners" JSONB,
ALTER COLUMN "task" DROP NOT NULL,
ALTER COLUMN "attempt" DROP NOT NULL,
ALTER COLUMN "fold" DROP NOT NULL,
DROP COLUMN "probabilities",
ADD COLUMN     "probabilities" JSONB;

-- CreateTable
CREATE TABLE "Piece" (
    "id" UUID NOT NULL,
    "modelId" UUID NOT NULL,
    "kind" "PieceKind" NOT NULL,
    "first" INTEGER NOT NULL,
    "count" INTEGER NOT NULL,
    "attempts" INTEGER NOT NULL,
    "done" BOOLEAN NOT NULL,
    "result" JSONB,

    CONSTRAINT "Piece_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Promotion" (
    "id" SERIAL NOT NULL,
    "analysisId" UUID NOT NULL,
    "runId" UUID NOT NULL,
    "override" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "rolledBackAt" TIMESTAMPTZ(3),

    CONSTRAINT "Promotion_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Piece_modelId_idx" ON "Piece"("modelId");

-- CreateIndex
CREATE INDEX "Promotion_analysisId_id_idx" ON "Promotion"("analysisId", "id");

-- CreateIndex
CREATE INDEX "Promotion_runId_idx" ON "Promotion"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "Model_runId_part_key" ON "Model"("runId", "part");

-- CreateIndex
CREATE INDEX "RunRow_modelId_id_idx" ON "RunRow"("modelId", "id");

-- AddForeignKey
ALTER TABLE "RunRow" ADD CONSTRAINT "RunRow_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Piece" ADD CONSTRAINT "Piece_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Promotion" ADD CONSTRAINT "Promotion_analysisId_fkey" FOREIGN KEY ("analysisId") REFERENCES "Analysis"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Promotion" ADD CONSTRAINT "Promotion_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

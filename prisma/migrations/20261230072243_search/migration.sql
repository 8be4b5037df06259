-- DropIndex
DROP INDEX "Model_runId_part_key";

-- DropIndex
DROP INDEX "Prediction_recordingId_modelId_key";

-- AlterTable
ALTER TABLE "Model" ADD COLUMN     "checkpointS" INTEGER;

-- AlterTable
ALTER TABLE "Prediction" ADD COLUMN     "area" TEXT NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "RunRow" ADD COLUMN     "aoi" TEXT,
ADD COLUMN     "extras" JSONB,
ADD COLUMN     "stimulus" TEXT;

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "adverts" JSONB,
ADD COLUMN     "searchEngines" JSONB NOT NULL DEFAULT '[]';

-- CreateIndex
CREATE INDEX "Model_runId_idx" ON "Model"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "Prediction_recordingId_modelId_area_key" ON "Prediction"("recordingId", "modelId", "area");

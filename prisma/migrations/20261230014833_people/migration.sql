-- CreateEnum
CREATE TYPE "StudyState" AS ENUM ('open', 'closing', 'closed');

-- CreateEnum
CREATE TYPE "ConsentStatus" AS ENUM ('none', 'awaiting', 'refused', 'underage', 'given', 'withdrawn');

-- CreateEnum
CREATE TYPE "Signer" AS ENUM ('participant', 'guardian', 'secondGuardian');

-- AlterEnum
ALTER TYPE "ImportStatus" ADD VALUE 'checked';

-- AlterEnum
ALTER TYPE "JobKind" ADD VALUE 'erasure';
ALTER TYPE "JobKind" ADD VALUE 'closing';
ALTER TYPE "JobKind" ADD VALUE 'scrub';

-- DropForeignKey
ALTER TABLE "Tombstone" DROP CONSTRAINT "Tombstone_studyId_fkey";

-- AlterTable
ALTER TABLE "AuditEntry" ADD COLUMN     "holder" "Signer",
ALTER COLUMN "accountId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "dryRun" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "sealedFaults" BYTEA;

-- AlterTable
ALTER TABLE "Job" ALTER COLUMN "accountId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Participant" ADD COLUMN     "consentBasis" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "consentStatus" "ConsentStatus" NOT NULL DEFAULT 'none',
ADD COLUMN     "frozenValues" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "pilot" BOOLEAN,
ADD COLUMN     "scopes" "ConsentScope"[] DEFAULT ARRAY[]::"ConsentScope"[];

-- AlterTable
ALTER TABLE "Recording" ADD COLUMN     "answer" TEXT,
ADD COLUMN     "date" TEXT,
ADD COLUMN     "deadlineMs" DOUBLE PRECISION,
ADD COLUMN     "ending" TEXT,
ADD COLUMN     "open" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "admitsMinors" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "ageOfConsent" INTEGER NOT NULL DEFAULT 18,
ADD COLUMN     "attributes" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "closingReceipt" JSONB,
ADD COLUMN     "guardians" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "keep" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "protocol" JSONB,
ADD COLUMN     "retainUntil" TEXT,
ADD COLUMN     "state" "StudyState" NOT NULL DEFAULT 'open',
ADD COLUMN     "warnedOf" TEXT;

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "expectedAnswers" JSONB,
ADD COLUMN     "startUrl" TEXT,
ADD COLUMN     "timeLimitS" INTEGER,
ADD COLUMN     "type" TEXT;

-- CreateTable
CREATE TABLE "Identity" (
    "id" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "importId" UUID,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "Identity_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Withdrawal" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "codeHash" TEXT NOT NULL,
    "known" BOOLEAN NOT NULL,
    "participantId" UUID,
    "askedBy" "Signer",
    "askedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "eraseAt" TIMESTAMPTZ(3) NOT NULL,
    "erasedAt" TIMESTAMPTZ(3),
    "modelsRetired" INTEGER NOT NULL DEFAULT 0,
    "jobId" UUID,
    "receipt" JSONB,

    CONSTRAINT "Withdrawal_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ConsentForm" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "texts" JSONB NOT NULL,
    "publishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "ConsentForm_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Signature" (
    "id" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "formId" UUID NOT NULL,
    "signer" "Signer" NOT NULL,
    "agrees" BOOLEAN NOT NULL,
    "scopes" "ConsentScope"[],
    "language" TEXT NOT NULL,
    "onPaper" BOOLEAN NOT NULL,
    "assent" BOOLEAN NOT NULL,
    "signedOn" TEXT NOT NULL,
    "sealedName" BYTEA,
    "recordedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Signature_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Scan" (
    "signatureId" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "mediaType" TEXT NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "Scan_pkey" PRIMARY KEY ("signatureId")
);

-- CreateTable
CREATE TABLE "Link" (
    "id" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "holder" "Signer" NOT NULL,
    "hash" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Link_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Visit" (
    "participantId" UUID NOT NULL,
    "condition" TEXT,
    "squareRows" INTEGER[],
    "steps" JSONB NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "stoppedAt" TIMESTAMPTZ(3),
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Visit_pkey" PRIMARY KEY ("participantId")
);

-- CreateTable
CREATE TABLE "Questionnaire" (
    "id" UUID NOT NULL,
    "studyId" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "Questionnaire_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "QuestionnaireVersion" (
    "questionnaireId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "instrument" JSONB NOT NULL,
    "inferred" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "QuestionnaireVersion_pkey" PRIMARY KEY ("questionnaireId","number")
);

-- CreateTable
CREATE TABLE "Response" (
    "id" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "questionnaireId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "wave" TEXT NOT NULL,
    "answers" JSONB NOT NULL,
    "complete" BOOLEAN NOT NULL,
    "importId" UUID,
    "savedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Response_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Mention" (
    "participantId" UUID NOT NULL,
    "importId" UUID NOT NULL,
    "firstLine" INTEGER NOT NULL,
    "skipped" BOOLEAN NOT NULL DEFAULT false,
    "retracted" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "Mention_pkey" PRIMARY KEY ("participantId","importId")
);

-- CreateIndex
CREATE INDEX "Identity_participantId_idx" ON "Identity"("participantId");

-- CreateIndex
CREATE INDEX "Identity_importId_idx" ON "Identity"("importId");

-- CreateIndex
CREATE UNIQUE INDEX "Withdrawal_participantId_key" ON "Withdrawal"("participantId");

-- CreateIndex
CREATE UNIQUE INDEX "Withdrawal_jobId_key" ON "Withdrawal"("jobId");

-- CreateIndex
CREATE INDEX "Withdrawal_erasedAt_eraseAt_idx" ON "Withdrawal"("erasedAt", "eraseAt");

-- CreateIndex
CREATE UNIQUE INDEX "Withdrawal_studyId_codeHash_key" ON "Withdrawal"("studyId", "codeHash");

-- CreateIndex
CREATE UNIQUE INDEX "ConsentForm_studyId_name_version_key" ON "ConsentForm"("studyId", "name", "version");

-- CreateIndex
CREATE INDEX "Signature_participantId_idx" ON "Signature"("participantId");

-- CreateIndex
CREATE UNIQUE INDEX "Signature_id_participantId_key" ON "Signature"("id", "participantId");

-- CreateIndex
CREATE UNIQUE INDEX "Scan_signatureId_participantId_key" ON "Scan"("signatureId", "participantId");

-- CreateIndex
CREATE UNIQUE INDEX "Link_hash_key" ON "Link"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Link_participantId_holder_key" ON "Link"("participantId", "holder");

-- CreateIndex
CREATE UNIQUE INDEX "Questionnaire_studyId_name_key" ON "Questionnaire"("studyId", "name");

-- CreateIndex
CREATE INDEX "Response_questionnaireId_id_idx" ON "Response"("questionnaireId", "id");

-- CreateIndex
CREATE INDEX "Response_importId_idx" ON "Response"("importId");

-- CreateIndex
CREATE UNIQUE INDEX "Response_participantId_questionnaireId_wave_key" ON "Response"("participantId", "questionnaireId", "wave");

-- CreateIndex
CREATE INDEX "Mention_importId_idx" ON "Mention"("importId");

-- CreateIndex
CREATE INDEX "Chunk_participantId_idx" ON "Chunk"("participantId");

-- CreateIndex
CREATE INDEX "FeatureRow_participantId_idx" ON "FeatureRow"("participantId");

-- CreateIndex
CREATE INDEX "Label_participantId_idx" ON "Label"("participantId");

-- CreateIndex
CREATE INDEX "Participant_studyId_id_idx" ON "Participant"("studyId", "id");

-- CreateIndex
CREATE INDEX "Prediction_participantId_idx" ON "Prediction"("participantId");

-- CreateIndex
CREATE INDEX "Recording_open_deadlineMs_idx" ON "Recording"("open", "deadlineMs");

-- AddForeignKey
ALTER TABLE "Identity" ADD CONSTRAINT "Identity_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "Participant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Identity" ADD CONSTRAINT "Identity_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Withdrawal" ADD CONSTRAINT "Withdrawal_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Withdrawal" ADD CONSTRAINT "Withdrawal_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "Participant"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Withdrawal" ADD CONSTRAINT "Withdrawal_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConsentForm" ADD CONSTRAINT "ConsentForm_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Signature" ADD CONSTRAINT "Signature_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "Participant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Signature" ADD CONSTRAINT "Signature_formId_fkey" FOREIGN KEY ("formId") REFERENCES "ConsentForm"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Scan" ADD CONSTRAINT "Scan_signatureId_participantId_fkey" FOREIGN KEY ("signatureId", "participantId") REFERENCES "Signature"("id", "participantId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Link" ADD CONSTRAINT "Link_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "Participant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Visit" ADD CONSTRAINT "Visit_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "Participant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Questionnaire" ADD CONSTRAINT "Questionnaire_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "QuestionnaireVersion" ADD CONSTRAINT "QuestionnaireVersion_questionnaireId_fkey" FOREIGN KEY ("questionnaireId") REFERENCES "Questionnaire"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Response" ADD CONSTRAINT "Response_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "Participant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Response" ADD CONSTRAINT "Response_questionnaireId_fkey" FOREIGN KEY ("questionnaireId") REFERENCES "Questionnaire"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Response" ADD CONSTRAINT "Response_questionnaireId_version_fkey" FOREIGN KEY ("questionnaireId", "version") REFERENCES "QuestionnaireVersion"("questionnaireId", "number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Response" ADD CONSTRAINT "Response_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Mention" ADD CONSTRAINT "Mention_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "Participant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Mention" ADD CONSTRAINT "Mention_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A tombstone is a withdrawal that is done.
INSERT INTO "Withdrawal" (id, "studyId", "codeHash", known, "eraseAt", "erasedAt")
SELECT gen_random_uuid(), "studyId", "codeHash", known, now(), now() FROM "Tombstone";
DROP TABLE "Tombstone";

UPDATE "Participant" p
SET "consentStatus" = 'given', scopes = held.scopes, "consentBasis" = jsonb_build_object('obtainedElsewhere', held.how)
FROM (
  SELECT "participantId", array_agg(DISTINCT scope) AS scopes, min("obtainedElsewhere") AS how
  FROM "Consent", unnest(scopes) AS scope GROUP BY 1
) AS held
WHERE p.id = held."participantId";

-- What people have signed must stay what they read.
CREATE FUNCTION refuse_change_to_published_form() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'A published consent form never changes.';
END $$;

CREATE TRIGGER "ConsentForm_published" BEFORE UPDATE ON "ConsentForm"
FOR EACH ROW WHEN (OLD."publishedAt" IS NOT NULL) EXECUTE FUNCTION refuse_change_to_published_form();

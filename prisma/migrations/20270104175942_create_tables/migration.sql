CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- CreateEnum
CREATE TYPE "activation_status" AS ENUM ('running', 'succeeded', 'failed', 'stopped', 'lost');

-- CreateEnum
CREATE TYPE "call_stream" AS ENUM ('none', 'open', 'closed');

-- CreateEnum
CREATE TYPE "approval_state" AS ENUM ('asked', 'approved', 'started', 'settled');

-- CreateEnum
CREATE TYPE "group_kind" AS ENUM ('team', 'endeavor');

-- CreateEnum
CREATE TYPE "actor_kind" AS ENUM ('operator', 'daemon', 'gee', 'system', 'imported');

-- CreateEnum
CREATE TYPE "delivery_status" AS ENUM ('queued', 'unknown', 'sent', 'delivered', 'failed', 'not_configured', 'withdrawn');

-- CreateEnum
CREATE TYPE "escalation_status" AS ENUM ('climbing', 'stopped', 'unanswered');

-- CreateEnum
CREATE TYPE "priority" AS ENUM ('critical', 'high', 'normal', 'low');

-- CreateEnum
CREATE TYPE "objective_status" AS ENUM ('open', 'in_progress', 'blocked', 'done', 'cancelled');

-- CreateEnum
CREATE TYPE "role" AS ENUM ('admin', 'operator', 'viewer');

-- CreateEnum
CREATE TYPE "invitation_purpose" AS ENUM ('first_admin', 'join', 'reset_password');

-- CreateEnum
CREATE TYPE "token_scope" AS ENUM ('operator', 'daemon', 'trigger');

-- CreateEnum
CREATE TYPE "request_status" AS ENUM ('pending', 'answered', 'expired');

-- CreateEnum
CREATE TYPE "event_type" AS ENUM ('trigger', 'steer', 'stop');

-- CreateEnum
CREATE TYPE "event_state" AS ENUM ('queued', 'delivered', 'applied', 'superseded', 'withdrawn', 'expired');

-- CreateEnum
CREATE TYPE "skill_version_status" AS ENUM ('pending', 'approved', 'declined', 'superseded');

-- CreateEnum
CREATE TYPE "gap_status" AS ENUM ('with_a_person', 'awaiting_approval', 'carry_out', 'declined', 'mended');

-- CreateEnum
CREATE TYPE "webhook_delivery_status" AS ENUM ('pending', 'delivered', 'failed');

-- CreateTable
CREATE TABLE "activations" (
    "id" TEXT NOT NULL,
    "gee" TEXT NOT NULL,
    "status" "activation_status" NOT NULL DEFAULT 'running',
    "token_hash" TEXT NOT NULL,
    "daemon_token_id" TEXT NOT NULL,
    "daemon" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "cause_message" TEXT NOT NULL,
    "wake_chain" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "mission_hash" TEXT,
    "summary" TEXT,
    "input_tokens" DOUBLE PRECISION,
    "output_tokens" DOUBLE PRECISION,
    "cost_usd" DOUBLE PRECISION,
    "waiting_since" TIMESTAMPTZ(3),
    "waited_seconds" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "waiting" JSONB,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "stop_requested_at" TIMESTAMPTZ(3),
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "activations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "transcript_entries" (
    "id" BIGSERIAL NOT NULL,
    "activation_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "timestamp" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "transcript_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "activations_tally" (
    "id" BIGSERIAL NOT NULL,
    "gee" TEXT NOT NULL,
    "status" "activation_status" NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "activations_tally_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "calls" (
    "id" TEXT NOT NULL,
    "delivery_id" TEXT NOT NULL,
    "operator_id" TEXT NOT NULL,
    "gee" TEXT,
    "sid" TEXT,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "answered_by" TEXT,
    "seconds" INTEGER,
    "token_hash" TEXT,
    "stream" "call_stream" NOT NULL DEFAULT 'none',
    "heard" BOOLEAN NOT NULL DEFAULT false,
    "acted" BOOLEAN NOT NULL DEFAULT false,
    "fault" TEXT,
    "is_settled" BOOLEAN NOT NULL DEFAULT false,
    "is_passed_on" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "calls_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "call_turns" (
    "call_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "speaker" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "interrupted" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "call_turns_pkey" PRIMARY KEY ("call_id","position")
);

-- CreateTable
CREATE TABLE "grants" (
    "gee" TEXT NOT NULL,
    "service" TEXT NOT NULL,

    CONSTRAINT "grants_pkey" PRIMARY KEY ("gee","service")
);

-- CreateTable
CREATE TABLE "approvals" (
    "request_id" TEXT NOT NULL,
    "gee" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "params" JSONB NOT NULL,
    "account" TEXT NOT NULL,
    "state" "approval_state" NOT NULL DEFAULT 'asked',

    CONSTRAINT "approvals_pkey" PRIMARY KEY ("request_id")
);

-- CreateTable
CREATE TABLE "memories" (
    "id" TEXT NOT NULL,
    "gee" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "memories_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "stored_files" (
    "id" TEXT NOT NULL,
    "owner" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "content" BYTEA,
    "object_key" TEXT,
    "text" TEXT,
    "unreadable" TEXT,
    "updated_by" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "stored_files_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "passages" (
    "source" TEXT NOT NULL,
    "owner" TEXT NOT NULL,
    "ref" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "terms" tsvector NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "passages_pkey" PRIMARY KEY ("source","owner","ref","position")
);

-- CreateTable
CREATE TABLE "imported_objectives" (
    "slug" TEXT NOT NULL,
    "created_by_kind" "actor_kind" NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "imported_objectives_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "gees" (
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',
    "model" TEXT,
    "autonomy" TEXT NOT NULL DEFAULT 'supervised',
    "reply_code" TEXT NOT NULL,
    "contact_ids" TEXT[],
    "heartbeat_interval_seconds" INTEGER,
    "heartbeat_cron" TEXT,
    "heartbeat_time_zone" TEXT NOT NULL DEFAULT 'UTC',
    "heartbeat_skip_idle" BOOLEAN NOT NULL DEFAULT false,
    "next_heartbeat_at" TIMESTAMPTZ(3),
    "limits" JSONB NOT NULL DEFAULT '{}',
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "archived" BOOLEAN NOT NULL DEFAULT false,
    "mission_version" INTEGER NOT NULL DEFAULT 0,
    "activation_id" TEXT,
    "failures_in_a_row" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "gees_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "groups" (
    "target" TEXT NOT NULL,
    "kind" "group_kind" NOT NULL,
    "name" TEXT NOT NULL,
    "gees" TEXT[],
    "teams" TEXT[],

    CONSTRAINT "groups_pkey" PRIMARY KEY ("target")
);

-- CreateTable
CREATE TABLE "log_entries" (
    "id" BIGSERIAL NOT NULL,
    "type" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "actor_kind" "actor_kind" NOT NULL,
    "message" TEXT NOT NULL,
    "objective" TEXT,
    "gee" TEXT,
    "data" JSONB NOT NULL DEFAULT '{}',
    "timestamp" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "log_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "log_entries_tally" (
    "id" BIGSERIAL NOT NULL,
    "type" TEXT NOT NULL,
    "gee" TEXT,
    "count" INTEGER NOT NULL,

    CONSTRAINT "log_entries_tally_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "outbox_entries" (
    "id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "from_mode" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "metadata" JSONB NOT NULL,
    "timestamp" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "outbox_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "deliveries" (
    "id" TEXT NOT NULL,
    "entry_id" TEXT NOT NULL,
    "operator_id" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "fallbacks" TEXT[],
    "status" "delivery_status" NOT NULL DEFAULT 'queued',
    "detail" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "in_flight" BOOLEAN NOT NULL DEFAULT false,
    "is_repeat" BOOLEAN NOT NULL DEFAULT false,
    "held_for" TEXT,
    "digest_id" TEXT,
    "tried_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "deliveries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "delivery_events" (
    "id" BIGSERIAL NOT NULL,
    "entry_id" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "recipient" TEXT NOT NULL,
    "status" "delivery_status" NOT NULL,
    "detail" TEXT NOT NULL,
    "timestamp" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "delivery_events_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sent_texts" (
    "id" TEXT NOT NULL,
    "delivery_id" TEXT NOT NULL,
    "phone" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "status" "delivery_status" NOT NULL DEFAULT 'queued',
    "sid" TEXT,
    "tried_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "sent_texts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "received_texts" (
    "sid" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "operator_id" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'handled',
    "command" TEXT,
    "sent_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "received_texts_pkey" PRIMARY KEY ("sid")
);

-- CreateTable
CREATE TABLE "text_cursors" (
    "phone" TEXT NOT NULL,
    "read_until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "text_cursors_pkey" PRIMARY KEY ("phone")
);

-- CreateTable
CREATE TABLE "opt_outs" (
    "phone" TEXT NOT NULL,

    CONSTRAINT "opt_outs_pkey" PRIMARY KEY ("phone")
);

-- CreateTable
CREATE TABLE "ballots" (
    "request_id" TEXT NOT NULL,
    "operator_id" TEXT NOT NULL,
    "gee" TEXT NOT NULL,
    "first" INTEGER NOT NULL,
    "last" INTEGER NOT NULL,
    "answers" JSONB NOT NULL DEFAULT '[]',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ballots_pkey" PRIMARY KEY ("request_id","operator_id")
);

-- CreateTable
CREATE TABLE "confirmations" (
    "operator_id" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "action" JSONB NOT NULL,
    "guesses" INTEGER NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "confirmations_pkey" PRIMARY KEY ("operator_id")
);

-- CreateTable
CREATE TABLE "handovers" (
    "request_id" TEXT NOT NULL,
    "awaited_until" TIMESTAMPTZ(3),
    "inbox_id" TEXT,
    "done" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "handovers_pkey" PRIMARY KEY ("request_id")
);

-- CreateTable
CREATE TABLE "push_devices" (
    "id" TEXT NOT NULL,
    "operator_id" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "endpoint" TEXT NOT NULL,
    "p256dh" TEXT NOT NULL,
    "auth" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "push_devices_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "escalations" (
    "entry_id" TEXT NOT NULL,
    "status" "escalation_status" NOT NULL DEFAULT 'climbing',
    "turn" INTEGER NOT NULL,
    "minutes" DOUBLE PRECISION NOT NULL,
    "next_at" TIMESTAMPTZ(3),
    "detail" TEXT NOT NULL,

    CONSTRAINT "escalations_pkey" PRIMARY KEY ("entry_id")
);

-- CreateTable
CREATE TABLE "outbox_entries_tally" (
    "id" BIGSERIAL NOT NULL,
    "from_mode" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "outbox_entries_tally_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "missions" (
    "gee" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "seal" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "missions_pkey" PRIMARY KEY ("gee","version")
);

-- CreateTable
CREATE TABLE "objectives" (
    "slug" TEXT NOT NULL,
    "number" SERIAL NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',
    "priority" "priority" NOT NULL DEFAULT 'normal',
    "status" "objective_status" NOT NULL DEFAULT 'open',
    "assigned_to" TEXT[],
    "success_criteria" TEXT[],
    "deadline" TEXT,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "remind_at" TIMESTAMPTZ(3),
    "evidence" JSONB NOT NULL DEFAULT '[]',
    "depends_on" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "waiting_for" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "collaborative" BOOLEAN NOT NULL DEFAULT false,
    "claim" TEXT,
    "requires_review" BOOLEAN NOT NULL DEFAULT false,
    "in_review" BOOLEAN NOT NULL DEFAULT false,
    "source" TEXT NOT NULL DEFAULT 'manual',
    "source_ref" TEXT,
    "created_by" TEXT NOT NULL,
    "created_by_kind" "actor_kind" NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "moved_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "objectives_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "linked_issues" (
    "slug" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "ref" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "etag" TEXT,
    "opened_at" TIMESTAMPTZ(3) NOT NULL,
    "edited_at" TIMESTAMPTZ(3) NOT NULL,
    "checked_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "problem" TEXT,

    CONSTRAINT "linked_issues_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "objective_texts" (
    "slug" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "objective_texts_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "objectives_tally" (
    "id" BIGSERIAL NOT NULL,
    "status" "objective_status" NOT NULL,
    "priority" "priority" NOT NULL,
    "assigned_to" TEXT[],
    "created_by" TEXT NOT NULL,
    "created_by_kind" "actor_kind" NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "objectives_tally_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "operators" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" "role" NOT NULL,
    "phone" TEXT,
    "password_hash" TEXT NOT NULL,
    "session_version" INTEGER NOT NULL DEFAULT 1,
    "channels" TEXT[] DEFAULT ARRAY['push', 'sms', 'email', 'voice']::TEXT[],
    "time_zone" TEXT NOT NULL DEFAULT 'UTC',
    "quiet_from" TEXT,
    "quiet_until" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "operators_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "phone_claims" (
    "operator_id" TEXT NOT NULL,
    "phone" TEXT NOT NULL,
    "code_seal" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "phone_claims_pkey" PRIMARY KEY ("operator_id")
);

-- CreateTable
CREATE TABLE "invitations" (
    "id" TEXT NOT NULL,
    "token_hash" TEXT NOT NULL,
    "purpose" "invitation_purpose" NOT NULL,
    "role" "role" NOT NULL,
    "email" TEXT,
    "operator_id" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "invitations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tokens" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "token_hash" TEXT NOT NULL,
    "scope" "token_scope" NOT NULL,
    "operator_id" TEXT,
    "gees" TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "idempotency_keys" (
    "id" TEXT NOT NULL,
    "input_hash" TEXT NOT NULL,
    "result" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "idempotency_keys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "servers" (
    "id" TEXT NOT NULL,
    "seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "servers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rate_limits" (
    "key" VARCHAR(255) NOT NULL,
    "points" INTEGER NOT NULL DEFAULT 0,
    "expire" BIGINT,

    CONSTRAINT "rate_limits_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "settings" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "secret" BOOLEAN NOT NULL,

    CONSTRAINT "settings_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "secret_fingerprint" (
    "fingerprint" TEXT NOT NULL,

    CONSTRAINT "secret_fingerprint_pkey" PRIMARY KEY ("fingerprint")
);

-- CreateTable
CREATE TABLE "requests" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "gee" TEXT,
    "objective" TEXT,
    "activation_id" TEXT,
    "subject" TEXT NOT NULL,
    "body" TEXT NOT NULL DEFAULT '',
    "questions" JSONB NOT NULL,
    "priority" TEXT NOT NULL DEFAULT 'normal',
    "data" JSONB NOT NULL DEFAULT '{}',
    "cause" TEXT,
    "status" "request_status" NOT NULL DEFAULT 'pending',
    "answers" JSONB,
    "answered_by" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "settled_at" TIMESTAMPTZ(3),

    CONSTRAINT "requests_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "requests_tally" (
    "id" BIGSERIAL NOT NULL,
    "gee" TEXT,
    "status" "request_status" NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "requests_tally_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "events" (
    "id" TEXT NOT NULL,
    "type" "event_type" NOT NULL,
    "gee" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "data" JSONB NOT NULL DEFAULT '{}',
    "state" "event_state" NOT NULL DEFAULT 'queued',
    "author" TEXT NOT NULL,
    "author_kind" "actor_kind" NOT NULL,
    "objective" TEXT,
    "inbox_id" TEXT,
    "twin_id" TEXT,
    "activation_id" TEXT,
    "expires_at" TIMESTAMPTZ(3),
    "retry_of" TEXT,
    "offer_at" TIMESTAMPTZ(6) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "delivered_at" TIMESTAMPTZ(3),
    "settled_at" TIMESTAMPTZ(3),

    CONSTRAINT "events_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "inbox_entries" (
    "id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "from_mode" TEXT NOT NULL,
    "from_kind" "actor_kind" NOT NULL,
    "to_mode" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "metadata" JSONB NOT NULL DEFAULT '{}',
    "given_to" TEXT,
    "read" BOOLEAN NOT NULL DEFAULT false,
    "timestamp" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "inbox_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "presences" (
    "target" TEXT NOT NULL,
    "daemon" TEXT NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "presences_pkey" PRIMARY KEY ("target")
);

-- CreateTable
CREATE TABLE "events_tally" (
    "id" BIGSERIAL NOT NULL,
    "gee" TEXT NOT NULL,
    "type" "event_type" NOT NULL,
    "state" "event_state" NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "events_tally_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "inbox_entries_tally" (
    "id" BIGSERIAL NOT NULL,
    "to_mode" TEXT NOT NULL,
    "read" BOOLEAN NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "inbox_entries_tally_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "skills" (
    "id" TEXT NOT NULL,
    "gee" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "description" TEXT NOT NULL,
    "shared" BOOLEAN NOT NULL DEFAULT false,
    "disabled" BOOLEAN NOT NULL DEFAULT false,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "skills_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "skill_versions" (
    "skill_id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "description" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "status" "skill_version_status" NOT NULL,
    "request_id" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "skill_versions_pkey" PRIMARY KEY ("skill_id","version")
);

-- CreateTable
CREATE TABLE "capability_gaps" (
    "id" TEXT NOT NULL,
    "gee" TEXT NOT NULL,
    "first_id" TEXT NOT NULL,
    "gap_type" TEXT NOT NULL,
    "error_message" TEXT NOT NULL,
    "task_context" TEXT NOT NULL,
    "recommended_action" TEXT NOT NULL,
    "skill_plan" JSONB,
    "status" "gap_status" NOT NULL,
    "request_id" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "capability_gaps_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "webhooks" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "events" TEXT[],
    "secret" TEXT NOT NULL,
    "old_secret" TEXT,
    "old_secret_until" TIMESTAMPTZ(3),
    "disabled_reason" TEXT,
    "failing_since" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "webhooks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "webhook_deliveries" (
    "id" TEXT NOT NULL,
    "webhook_id" TEXT NOT NULL,
    "entry_id" BIGINT,
    "type" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "status" "webhook_delivery_status" NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "detail" TEXT,
    "next_attempt_at" TIMESTAMPTZ(3),
    "attempted_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "webhook_deliveries_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "activations_token_hash_key" ON "activations"("token_hash");

-- CreateIndex
CREATE INDEX "activations_gee_id_idx" ON "activations"("gee", "id");

-- CreateIndex
CREATE INDEX "activations_gee_ended_at_idx" ON "activations"("gee", "ended_at");

-- CreateIndex
CREATE INDEX "activations_status_idx" ON "activations"("status");

-- CreateIndex
CREATE INDEX "transcript_entries_activation_id_id_idx" ON "transcript_entries"("activation_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "calls_delivery_id_key" ON "calls"("delivery_id");

-- CreateIndex
CREATE UNIQUE INDEX "calls_token_hash_key" ON "calls"("token_hash");

-- CreateIndex
CREATE INDEX "calls_operator_id_created_at_idx" ON "calls"("operator_id", "created_at");

-- CreateIndex
CREATE INDEX "approvals_gee_state_idx" ON "approvals"("gee", "state");

-- CreateIndex
CREATE INDEX "memories_gee_id_idx" ON "memories"("gee", "id");

-- CreateIndex
CREATE UNIQUE INDEX "memories_gee_key_key" ON "memories"("gee", "key");

-- CreateIndex
CREATE UNIQUE INDEX "stored_files_owner_path_key" ON "stored_files"("owner", "path");

-- CreateIndex
CREATE INDEX "passages_terms_idx" ON "passages" USING GIN ("terms");

-- CreateIndex
CREATE UNIQUE INDEX "gees_reply_code_key" ON "gees"("reply_code");

-- CreateIndex
CREATE INDEX "log_entries_objective_id_idx" ON "log_entries"("objective", "id");

-- CreateIndex
CREATE INDEX "log_entries_gee_id_idx" ON "log_entries"("gee", "id");

-- CreateIndex
CREATE INDEX "log_entries_type_id_idx" ON "log_entries"("type", "id");

-- CreateIndex
CREATE INDEX "log_entries_timestamp_idx" ON "log_entries"("timestamp");

-- CreateIndex
CREATE INDEX "log_entries_message_idx" ON "log_entries" USING GIN ("message" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "outbox_entries_from_mode_id_idx" ON "outbox_entries"("from_mode", "id");

-- CreateIndex
CREATE INDEX "outbox_entries_subject_body_idx" ON "outbox_entries" USING GIN ("subject" gin_trgm_ops, "body" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "deliveries_entry_id_idx" ON "deliveries"("entry_id");

-- CreateIndex
CREATE INDEX "deliveries_operator_id_held_for_idx" ON "deliveries"("operator_id", "held_for");

-- CreateIndex
CREATE INDEX "deliveries_operator_id_tried_at_idx" ON "deliveries"("operator_id", "tried_at");

-- CreateIndex
CREATE INDEX "deliveries_digest_id_idx" ON "deliveries"("digest_id");

-- CreateIndex
CREATE INDEX "delivery_events_entry_id_id_idx" ON "delivery_events"("entry_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "sent_texts_sid_key" ON "sent_texts"("sid");

-- CreateIndex
CREATE INDEX "sent_texts_delivery_id_idx" ON "sent_texts"("delivery_id");

-- CreateIndex
CREATE INDEX "sent_texts_phone_tried_at_idx" ON "sent_texts"("phone", "tried_at");

-- CreateIndex
CREATE INDEX "sent_texts_status_tried_at_idx" ON "sent_texts"("status", "tried_at");

-- CreateIndex
CREATE UNIQUE INDEX "received_texts_id_key" ON "received_texts"("id");

-- CreateIndex
CREATE INDEX "received_texts_state_id_idx" ON "received_texts"("state", "id");

-- CreateIndex
CREATE INDEX "received_texts_sent_at_idx" ON "received_texts"("sent_at");

-- CreateIndex
CREATE INDEX "ballots_operator_id_gee_idx" ON "ballots"("operator_id", "gee");

-- CreateIndex
CREATE UNIQUE INDEX "push_devices_endpoint_key" ON "push_devices"("endpoint");

-- CreateIndex
CREATE INDEX "push_devices_operator_id_idx" ON "push_devices"("operator_id");

-- CreateIndex
CREATE INDEX "objectives_status_priority_due_at_number_idx" ON "objectives"("status", "priority", "due_at", "number");

-- CreateIndex
CREATE INDEX "objectives_status_moved_at_number_idx" ON "objectives"("status", "moved_at", "number");

-- CreateIndex
CREATE INDEX "objectives_assigned_to_idx" ON "objectives" USING GIN ("assigned_to");

-- CreateIndex
CREATE UNIQUE INDEX "linked_issues_key_key" ON "linked_issues"("key");

-- CreateIndex
CREATE INDEX "linked_issues_opened_at_idx" ON "linked_issues"("opened_at");

-- CreateIndex
CREATE INDEX "linked_issues_checked_at_idx" ON "linked_issues"("checked_at");

-- CreateIndex
CREATE INDEX "objective_texts_text_idx" ON "objective_texts" USING GIN ("text" gin_trgm_ops);

-- CreateIndex
CREATE UNIQUE INDEX "operators_email_key" ON "operators"("email");

-- CreateIndex
CREATE UNIQUE INDEX "operators_phone_key" ON "operators"("phone");

-- CreateIndex
CREATE UNIQUE INDEX "invitations_token_hash_key" ON "invitations"("token_hash");

-- CreateIndex
CREATE UNIQUE INDEX "tokens_token_hash_key" ON "tokens"("token_hash");

-- CreateIndex
CREATE INDEX "tokens_operator_id_idx" ON "tokens"("operator_id");

-- CreateIndex
CREATE INDEX "idempotency_keys_created_at_idx" ON "idempotency_keys"("created_at");

-- CreateIndex
CREATE UNIQUE INDEX "requests_cause_key" ON "requests"("cause");

-- CreateIndex
CREATE INDEX "requests_status_id_idx" ON "requests"("status", "id");

-- CreateIndex
CREATE INDEX "requests_objective_idx" ON "requests"("objective");

-- CreateIndex
CREATE INDEX "requests_activation_id_idx" ON "requests"("activation_id");

-- CreateIndex
CREATE INDEX "requests_gee_id_idx" ON "requests"("gee", "id");

-- CreateIndex
CREATE INDEX "requests_kind_created_at_idx" ON "requests"("kind", "created_at");

-- CreateIndex
CREATE INDEX "events_state_gee_idx" ON "events"("state", "gee");

-- CreateIndex
CREATE INDEX "events_gee_id_idx" ON "events"("gee", "id");

-- CreateIndex
CREATE INDEX "events_objective_id_idx" ON "events"("objective", "id");

-- CreateIndex
CREATE INDEX "events_activation_id_idx" ON "events"("activation_id");

-- CreateIndex
CREATE INDEX "events_type_id_idx" ON "events"("type", "id");

-- CreateIndex
CREATE INDEX "inbox_entries_to_mode_id_idx" ON "inbox_entries"("to_mode", "id");

-- CreateIndex
CREATE INDEX "inbox_entries_to_mode_read_id_idx" ON "inbox_entries"("to_mode", "read", "id");

-- CreateIndex
CREATE INDEX "inbox_entries_subject_body_idx" ON "inbox_entries" USING GIN ("subject" gin_trgm_ops, "body" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "skills_shared_idx" ON "skills"("shared");

-- CreateIndex
CREATE UNIQUE INDEX "skills_gee_name_key" ON "skills"("gee", "name");

-- CreateIndex
CREATE UNIQUE INDEX "skill_versions_request_id_key" ON "skill_versions"("request_id");

-- CreateIndex
CREATE INDEX "capability_gaps_gee_id_idx" ON "capability_gaps"("gee", "id");

-- CreateIndex
CREATE INDEX "capability_gaps_first_id_idx" ON "capability_gaps"("first_id");

-- CreateIndex
CREATE INDEX "capability_gaps_request_id_idx" ON "capability_gaps"("request_id");

-- CreateIndex
CREATE UNIQUE INDEX "webhooks_name_key" ON "webhooks"("name");

-- CreateIndex
CREATE INDEX "webhook_deliveries_webhook_id_id_idx" ON "webhook_deliveries"("webhook_id", "id");

-- CreateIndex
CREATE INDEX "webhook_deliveries_webhook_id_next_attempt_at_idx" ON "webhook_deliveries"("webhook_id", "next_attempt_at");

-- CreateIndex
CREATE INDEX "webhook_deliveries_created_at_idx" ON "webhook_deliveries"("created_at");

-- CreateIndex
CREATE UNIQUE INDEX "webhook_deliveries_webhook_id_entry_id_key" ON "webhook_deliveries"("webhook_id", "entry_id");

-- AddForeignKey
ALTER TABLE "transcript_entries" ADD CONSTRAINT "transcript_entries_activation_id_fkey" FOREIGN KEY ("activation_id") REFERENCES "activations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "call_turns" ADD CONSTRAINT "call_turns_call_id_fkey" FOREIGN KEY ("call_id") REFERENCES "calls"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_entry_id_fkey" FOREIGN KEY ("entry_id") REFERENCES "outbox_entries"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "delivery_events" ADD CONSTRAINT "delivery_events_entry_id_fkey" FOREIGN KEY ("entry_id") REFERENCES "outbox_entries"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sent_texts" ADD CONSTRAINT "sent_texts_delivery_id_fkey" FOREIGN KEY ("delivery_id") REFERENCES "deliveries"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "received_texts" ADD CONSTRAINT "received_texts_operator_id_fkey" FOREIGN KEY ("operator_id") REFERENCES "operators"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "confirmations" ADD CONSTRAINT "confirmations_operator_id_fkey" FOREIGN KEY ("operator_id") REFERENCES "operators"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "push_devices" ADD CONSTRAINT "push_devices_operator_id_fkey" FOREIGN KEY ("operator_id") REFERENCES "operators"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "escalations" ADD CONSTRAINT "escalations_entry_id_fkey" FOREIGN KEY ("entry_id") REFERENCES "outbox_entries"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "linked_issues" ADD CONSTRAINT "linked_issues_slug_fkey" FOREIGN KEY ("slug") REFERENCES "objectives"("slug") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "phone_claims" ADD CONSTRAINT "phone_claims_operator_id_fkey" FOREIGN KEY ("operator_id") REFERENCES "operators"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_operator_id_fkey" FOREIGN KEY ("operator_id") REFERENCES "operators"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_operator_id_fkey" FOREIGN KEY ("operator_id") REFERENCES "operators"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "skill_versions" ADD CONSTRAINT "skill_versions_skill_id_fkey" FOREIGN KEY ("skill_id") REFERENCES "skills"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhooks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- By default a GIN index keeps new rows in an unsorted list, which every search would have to read through.
ALTER INDEX "objectives_assigned_to_idx" SET (fastupdate = off);

-- A briefing reads only live objectives, however many the Gee has finished. The condition is that of `isLive`.
CREATE INDEX "objectives_live_idx" ON "objectives" USING GIN ("assigned_to") WITH (fastupdate = off)
  WHERE status IN ('open', 'in_progress', 'blocked');

-- Most objectives are in none of these three, so a write need not touch them.
CREATE INDEX "objectives_depends_on_idx" ON "objectives" USING GIN ("depends_on") WITH (fastupdate = off)
  WHERE depends_on <> '{}';
CREATE INDEX "objectives_created_by_idx" ON "objectives" ("created_by") WHERE created_by_kind = 'gee';
CREATE INDEX "objectives_source_ref_idx" ON "objectives" ("source_ref") WHERE source_ref IS NOT NULL;

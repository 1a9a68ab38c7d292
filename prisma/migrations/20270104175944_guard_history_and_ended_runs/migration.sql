-- Tables with this trigger can only grow.
CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "log_entries"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "outbox_entries"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "delivery_events"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- A seal shows that a version is genuine, but not that it is the newest. So no version may disappear.
CREATE TRIGGER append_only BEFORE UPDATE OF gee, version OR DELETE OR TRUNCATE ON "missions"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Fails a run's change if another transaction has ended the run. Otherwise it keeps the run from ending until the commit.
CREATE FUNCTION assert_running(run text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM activations WHERE id = run AND (status = 'running' OR xmin = pg_current_xact_id()::xid) FOR SHARE;
  IF NOT FOUND THEN
    RAISE EXCEPTION 'run % has ended', run USING ERRCODE = 'GEE01';
  END IF;
END $$;

-- Keeps NAME_tally in step with the table NAME, by the columns that the two share. A change only appends to the tally,
-- so writers never wait for each other. Whoever appends each 500th row folds the rows into sums, unless another is at it.
CREATE PROCEDURE keep_tally(name text, VARIADIC columns text[]) LANGUAGE plpgsql AS $procedure$
BEGIN
  EXECUTE format($sql$
    CREATE FUNCTION %1$s_tally() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
      appended bigint;
    BEGIN
      IF TG_OP = 'INSERT' THEN
        INSERT INTO %1$s_tally (%2$s, count) SELECT %2$s, count(*) FROM changed GROUP BY %2$s;
      ELSIF TG_OP = 'UPDATE' THEN
        -- A trigger's WHEN is parsed for each statement, which costs more than this call.
        IF (%3$s) IS NOT DISTINCT FROM (%4$s) THEN
          RETURN NULL;
        END IF;
        INSERT INTO %1$s_tally (%2$s, count) VALUES (%3$s, -1), (%4$s, 1);
      ELSE
        INSERT INTO %1$s_tally (%2$s, count) SELECT %2$s, -count(*) FROM changed GROUP BY %2$s;
      END IF;
      GET DIAGNOSTICS appended = ROW_COUNT;
      IF appended = 0 OR currval('%1$s_tally_id_seq') %% 500 >= appended THEN
        RETURN NULL;
      END IF;
      -- At a stricter level, deleting rows that another has folded would fail the change.
      IF current_setting('transaction_isolation') = 'read committed' AND pg_try_advisory_xact_lock(hashtext('%1$s_tally')) THEN
        WITH folded AS (
          DELETE FROM %1$s_tally
          WHERE id = ANY(ARRAY(SELECT unnest(array_agg(id)) FROM %1$s_tally GROUP BY %2$s HAVING count(*) > 1)) RETURNING *)
        INSERT INTO %1$s_tally (%2$s, count) SELECT %2$s, sum(count) FROM folded GROUP BY %2$s HAVING sum(count) <> 0;
      END IF;
      RETURN NULL;
    END $$;

    CREATE TRIGGER tally_inserts AFTER INSERT ON %1$s REFERENCING NEW TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION %1$s_tally();
    CREATE TRIGGER tally_updates AFTER UPDATE OF %2$s ON %1$s
      FOR EACH ROW EXECUTE FUNCTION %1$s_tally();
    CREATE TRIGGER tally_deletes AFTER DELETE ON %1$s REFERENCING OLD TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION %1$s_tally();

    INSERT INTO %1$s_tally (%2$s, count) SELECT %2$s, count(*) FROM %1$s GROUP BY %2$s;
  $sql$, name, array_to_string(columns, ', '), 'OLD.' || array_to_string(columns, ', OLD.'), 'NEW.' || array_to_string(columns, ', NEW.'));
END $procedure$;

CALL keep_tally('objectives', 'status', 'priority', 'assigned_to', 'created_by', 'created_by_kind');
CALL keep_tally('log_entries', 'type', 'gee');
CALL keep_tally('activations', 'gee', 'status');
CALL keep_tally('events', 'gee', 'type', 'state');
CALL keep_tally('requests', 'gee', 'status');
CALL keep_tally('inbox_entries', 'to_mode', 'read');
CALL keep_tally('outbox_entries', 'from_mode');

CREATE FUNCTION searched_text(objectives) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN lower($1.title || ' ' || $1.description || ' ' || $1.slug);

CREATE FUNCTION keep_objective_text() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN
    INSERT INTO objective_texts VALUES (NEW.slug, searched_text(NEW));
  ELSIF TG_OP = 'DELETE' THEN
    DELETE FROM objective_texts WHERE slug = OLD.slug;
  ELSIF OLD.title <> NEW.title OR OLD.description <> NEW.description THEN
    UPDATE objective_texts SET text = searched_text(NEW) WHERE slug = NEW.slug;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER keep_text AFTER INSERT OR DELETE OR UPDATE OF title, description ON objectives
  FOR EACH ROW EXECUTE FUNCTION keep_objective_text();

INSERT INTO objective_texts SELECT slug, searched_text(objectives) FROM objectives;

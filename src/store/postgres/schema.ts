/** Any number would do that no other program takes an advisory lock on. This one is "RPSB". */
const LOCK = 0x52505342;
const ENTRY = '(index text, score bigint, member text, ranked boolean)';

/**
 * Creates what is missing, as one transaction. The lock makes a second process wait for the first.
 *
 * Commits take turns under the same lock, as they do in SQLite and Redis, so none can deadlock. They are applied by
 * a function because it makes them one statement: the lock is never held while a message crosses the network.
 */
export const CREATE_SCHEMA = `
SELECT pg_advisory_xact_lock(${LOCK});

-- IF NOT EXISTS would need the right to create a schema, even where an administrator has made this one.
DO $$ BEGIN
  IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'rps_bot') THEN CREATE SCHEMA rps_bot; END IF;
END $$;

CREATE TABLE IF NOT EXISTS rps_bot.documents (key text COLLATE "C" PRIMARY KEY, value text NOT NULL);
CREATE TABLE IF NOT EXISTS rps_bot.entries (
  name text COLLATE "C", score bigint, member text COLLATE "C", PRIMARY KEY (name, score, member)
);
CREATE TABLE IF NOT EXISTS rps_bot.tallies (
  name text COLLATE "C", score bigint, members integer NOT NULL, PRIMARY KEY (name, score)
);

-- A session keeps this function's plans, and one made for an empty table must still be good when it has grown.
CREATE OR REPLACE FUNCTION rps_bot.apply_commits(commits jsonb) RETURNS SETOF boolean
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
  change jsonb;
  item record;
BEGIN
  PERFORM pg_advisory_xact_lock(${LOCK});
  <<each_commit>>
  FOR change IN SELECT jsonb_array_elements(commits) LOOP
    FOR item IN SELECT * FROM jsonb_each_text(change->'expected') LOOP
      IF item.value IS DISTINCT FROM (SELECT value FROM rps_bot.documents WHERE key = item.key) THEN
        RETURN NEXT false;
        CONTINUE each_commit;
      END IF;
    END LOOP;
    FOR item IN SELECT * FROM jsonb_each_text(change->'writes') LOOP
      IF item.value IS NULL THEN
        DELETE FROM rps_bot.documents WHERE key = item.key;
      ELSE
        INSERT INTO rps_bot.documents VALUES (item.key, item.value)
          ON CONFLICT (key) DO UPDATE SET value = excluded.value;
      END IF;
    END LOOP;
    FOR item IN SELECT * FROM jsonb_to_recordset(change->'removed') AS ${ENTRY} LOOP
      DELETE FROM rps_bot.entries WHERE name = item.index AND score = item.score AND member = item.member;
      CONTINUE WHEN NOT FOUND OR item.ranked IS NOT TRUE;
      UPDATE rps_bot.tallies SET members = members - 1 WHERE name = item.index AND score = item.score;
      DELETE FROM rps_bot.tallies WHERE name = item.index AND score = item.score AND members = 0;
    END LOOP;
    FOR item IN SELECT * FROM jsonb_to_recordset(change->'added') AS ${ENTRY} LOOP
      INSERT INTO rps_bot.entries VALUES (item.index, item.score, item.member) ON CONFLICT DO NOTHING;
      CONTINUE WHEN NOT FOUND OR item.ranked IS NOT TRUE;
      INSERT INTO rps_bot.tallies VALUES (item.index, item.score, 1)
        ON CONFLICT (name, score) DO UPDATE SET members = tallies.members + 1;
    END LOOP;
    RETURN NEXT true;
  END LOOP;
END $$`;

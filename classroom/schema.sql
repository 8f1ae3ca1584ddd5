-- Version 1 of the store. Every later release must open it whole. Times are Unix seconds.

CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    started_at REAL NOT NULL,
    opened_at REAL NOT NULL,  -- the class that was opened last is the current one
    summoned_at REAL NOT NULL DEFAULT 0,  -- by "Bring everyone here"
    summoned_to TEXT NOT NULL DEFAULT ''  -- a link without its host: iris?lr=0.5
);

CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    definition TEXT NOT NULL  -- JSON: questions.Definition
);

CREATE TABLE sets (
    id TEXT PRIMARY KEY,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    title TEXT NOT NULL,
    tasks TEXT NOT NULL  -- JSON: a list like ["iris/flat", "mnist/q4k7m2x9p"]
);

CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    code TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL DEFAULT '',
    is_teacher INTEGER NOT NULL DEFAULT 0,
    set_id TEXT NOT NULL DEFAULT '',  -- the set that they opened last
    place TEXT NOT NULL DEFAULT '',  -- a lesson, or a lesson and a task: iris/flat
    arrived_at REAL NOT NULL DEFAULT 0,  -- at that place
    seen_at REAL NOT NULL DEFAULT 0
);
CREATE INDEX students_by_class ON students (class_id);

CREATE TABLE devices (
    cookie TEXT NOT NULL,  -- its SHA-256
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    chosen_at REAL NOT NULL,
    PRIMARY KEY (cookie, class_id)
);
CREATE INDEX devices_by_student ON devices (student_id);

CREATE TABLE answers (
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    task TEXT NOT NULL,  -- iris/flat
    title TEXT NOT NULL,  -- the task's words, as they were when it was answered
    question TEXT NOT NULL,
    prediction TEXT,
    written TEXT NOT NULL DEFAULT '',
    attempts INTEGER NOT NULL DEFAULT 0,
    tried TEXT NOT NULL DEFAULT '',  -- the query of the latest attempt's link
    result TEXT,  -- JSON: answers.Result, of the best attempt
    given_at REAL NOT NULL,
    PRIMARY KEY (student_id, task)
);
